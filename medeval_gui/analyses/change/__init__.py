"""New data against the earlier study."""
