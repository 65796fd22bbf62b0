"""From scores and choices to frozen results and notices."""
