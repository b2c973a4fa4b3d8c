"""Training the `fusion` method."""
