"""Training a model of many painters."""
