"""Collections: museum formats, the index and search."""
