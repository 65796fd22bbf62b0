"""Seeing which step some tables need. Nothing here changes one: the user accepts."""
