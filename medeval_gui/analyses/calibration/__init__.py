"""Scores as probabilities of disease."""
