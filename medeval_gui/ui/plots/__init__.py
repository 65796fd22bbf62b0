"""Figures on screen. The only user of pyqtgraph."""
