"""A model that grades, or chooses among several classes."""
