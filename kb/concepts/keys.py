"""The keys under which tokens may be in a dictionary."""

from typing import NamedTuple

from kb.concepts.inventory import have_capitals
from kb.language.tokens import Tokens
from kb.util.arrays import Bools, Ints
from kb.util.numbering import number


class Keyed(NamedTuple):
    tokens: Tokens
    keys: list[str]
    """The distinct lemmas and forms in lower case."""
    form: Ints
    """For each token, its form's place in `keys`."""
    lemma: Ints
    capital: Bools
    """For each token, whether it has one."""


def with_keys(tokens: Tokens) -> Keyed:
    keys, key = number([*map(str.lower, tokens.forms), *tokens.lemmas])
    form, lemma = key.take(tokens.form), key[len(tokens.forms) :].take(tokens.lemma)
    return Keyed(tokens, keys, form, lemma, have_capitals(tokens.forms).take(tokens.form))
