"""Speed, measured beside the best alternative in the same run."""
