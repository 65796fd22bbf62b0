"""From a table of any shape to the reads of a reader study."""
