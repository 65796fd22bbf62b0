"""A model in use against its baseline: charts, signals, and their words."""
