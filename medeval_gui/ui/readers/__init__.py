"""The window of a reader study."""
