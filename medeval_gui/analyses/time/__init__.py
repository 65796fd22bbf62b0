"""The measures in each month, quarter or year."""
