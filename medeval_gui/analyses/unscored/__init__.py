"""The worst and the best case, with the cases that have no score."""
