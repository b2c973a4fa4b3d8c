"""The pretrained image and text encoder."""
