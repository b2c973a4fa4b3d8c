"""Ranking many painters."""
