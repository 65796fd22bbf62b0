"""What a recipe does to a table, one step a file."""
