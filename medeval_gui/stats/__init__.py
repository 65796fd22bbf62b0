"""The computation module: one method a file, no input or output, no wording."""
