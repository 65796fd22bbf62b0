"""A model in use: the state of its study in the window, and its pages, dialogs and files."""
