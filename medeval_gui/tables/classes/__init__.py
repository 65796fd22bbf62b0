"""A table of true classes and models' choices among them: its classes, its cases, and a guess at its columns."""
