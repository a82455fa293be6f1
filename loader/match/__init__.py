"""Regions and a model into matches, with evidence. Every feature has a name; the weights are in `weights.py`."""
