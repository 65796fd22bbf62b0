"""One page a file, named for its analysis where it has one. `catalogue.py` lists them."""
