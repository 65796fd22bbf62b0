"""A model in use, as one study that grows: what is watched, its cases, taking in new files, and its saved file."""
