"""Trying models on labelled pictures that they were not trained on."""
