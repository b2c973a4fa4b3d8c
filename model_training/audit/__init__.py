"""Ranking a catalogue's attributions by doubt, with each painter learned from the catalogue."""
