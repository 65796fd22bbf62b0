"""A reader study: its question, how a table becomes one, and its saved file."""
