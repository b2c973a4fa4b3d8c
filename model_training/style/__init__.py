"""Training style models, after Karayev and others, "Recognizing Image Style" (2014)."""
