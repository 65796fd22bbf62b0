"""Predictive values among the clinic's own patients."""
