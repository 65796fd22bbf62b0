"""A study of a model that grades or chooses among several classes: its question, its file, and where it leads."""
