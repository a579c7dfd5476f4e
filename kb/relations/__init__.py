"""Is-a links between terms, and the sentences that define a term."""
