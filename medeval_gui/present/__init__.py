"""The toolkit for showing results: words, figures as plain data, and the blocks of a section."""
