"""How a threshold was found, and the measures at all others."""
