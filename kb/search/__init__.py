"""The inverted index, and the rankings over it."""
