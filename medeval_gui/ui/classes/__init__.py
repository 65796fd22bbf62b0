"""The window's part for a study of several classes."""
