"""Labelled pictures in, artifact and report out. Offline only."""
