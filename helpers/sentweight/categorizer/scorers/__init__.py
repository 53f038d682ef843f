"""From documents to a score for each category: by their words, and by an encoder."""
