"""From tagged text to terms: SENTA, patterns, acronyms, variants, selection and matching."""
