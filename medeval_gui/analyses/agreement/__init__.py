"""Agreement between raters, in columns that the user chose or that a consensus used."""
