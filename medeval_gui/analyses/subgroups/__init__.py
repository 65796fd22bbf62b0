"""A model within the values of some columns."""
