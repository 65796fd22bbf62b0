"""From bytes to a table of text cells, and from its columns to a cohort."""
