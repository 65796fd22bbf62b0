"""Choosing cases to review, taking in the answers, and reporting both."""
