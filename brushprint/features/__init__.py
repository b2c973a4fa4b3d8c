"""What is measured in a picture."""
