"""Figures as plain data, which `ui/plots/` and `export/paper.py` draw."""
