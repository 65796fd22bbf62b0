"""Sentences, names and number formats, in the language that is passed in."""
