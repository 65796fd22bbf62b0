"""Two thresholds: who is ruled out, who is ruled in, and the grey zone between them."""
