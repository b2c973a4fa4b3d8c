"""Checks and drills that run from a checkout, as `python -m scripts.NAME`."""
