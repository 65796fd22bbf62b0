"""The window. Panels call the workspace and listen to its signals; they never know each other."""
