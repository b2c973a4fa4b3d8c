"""Replacing a live model with one that is no worse, and going back."""
