"""One model at one threshold: its matrix, measures and goals."""
