"""Artifacts, and the models that they hold."""
