"""One file a command. The command line and the Python API both come through here."""
