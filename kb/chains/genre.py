"""How technical a text is. Keyphrases and summaries weigh their evidence by it."""

import numpy as np

from kb.language.tokens import Tag, Tokens
from kb.util.arrays import Floats, run_sums

_NEWS, _SCIENCE = 0.2, 0.38
"""Most news is below the first, and most research above the second."""
_SMOOTHING = 10


def technicality(tokens: Tokens) -> Floats:
    """Return, for each text, from 0 to 1: how many of its nouns stand in compounds, and how few are names."""
    proper = tokens.tag == Tag.PROPN
    name = proper.copy()  # Symbols, such as SOD1 and NF-κB, are no sign of news.
    name[proper] = [tokens.forms[form].istitle() for form in tokens.form[proper].tolist()]
    noun = tokens.tag == Tag.NOUN
    modifier = np.pad(noun | (tokens.tag == Tag.ADJ), 1)
    compound = noun & (modifier[:-2] | modifier[2:])
    compounds, names, nouns = (run_sums(each, tokens.token_bounds) for each in (compound, name, noun | name))
    measured = (compounds - names) / (nouns + _SMOOTHING)
    return np.clip((measured - _NEWS) / (_SCIENCE - _NEWS), 0, 1)
