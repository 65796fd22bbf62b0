"""Results as words and as figures described in plain data, in a language passed in."""
