"""The main window, and the workspace that owns its state."""
