"""A table and the choices made about it, and running them to a result."""
