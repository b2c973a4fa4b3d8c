"""Training by the method of Liu, Chan and Yao."""
