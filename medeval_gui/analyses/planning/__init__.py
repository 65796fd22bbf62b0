"""How many cases a study needs. It has no study, and so is not in the catalogue."""
