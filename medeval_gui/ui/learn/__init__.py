"""Lessons, planning and the 2 × 2 calculator. They may read the loaded study, and never change it."""
