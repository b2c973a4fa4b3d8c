"""The HTTP service. Holds no state."""
