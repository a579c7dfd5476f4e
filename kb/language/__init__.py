"""From text to sentences, tokens, tags and lemmas."""
