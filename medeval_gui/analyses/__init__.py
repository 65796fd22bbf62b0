"""One folder for each analysis. `catalogue.py` lists them, and `analysis.py` says what each provides."""
