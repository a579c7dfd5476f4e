"""Whether some words spell out an acronym.

After Schwartz and Hearst (2003), the acronym's letters must occur in the words in order, the first at the
very start. Unlike there, every content word must give its initial, so a long form has no stray words.
"""

import re
import unicodedata
from functools import lru_cache

from kb.language.shapes import CACHED_WORDS

_LONGEST_ACRONYM = 10
_PIECE = re.compile(r"[^\W_]+")
_LETTERS_FOR_A_GAP = 4
"""From this many initials on, one word may give none: human immunodeficiency virus type 1, HIV-1."""


@lru_cache(CACHED_WORDS)
def plain(word: str) -> str:
    """Return a word in lower case and without accents, which acronyms often drop."""
    return "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))


def letters_of(form: str) -> str:
    """Return the letters and digits that an acronym stands for, or "" if the form looks like none.

    >>> [letters_of(form) for form in ("PCR", "mRNAs", "IL-2", "U.N.", "Paris", "CD4+", "A")]
    ['pcr', 'mrna', 'il2', 'un', '', '', '']
    """
    if form[1:].islower() or len(form) > _LONGEST_ACRONYM or form[-1] in "+#":
        return ""
    capitals = sum(map(str.isupper, form))
    if capitals < 2 or 2 * capitals < sum(map(str.islower, form)):
        return ""
    return "".join(_PIECE.findall(plain(form.removesuffix("s"))))


@lru_cache(CACHED_WORDS)
def initials(letters: str, words: tuple[str, ...], optional: tuple[bool, ...]) -> int:
    """Return how many of the letters can begin a word or a part of one, or 0 if the words do not fit.

    >>> initials("ezb", ("Europäische", "Zentralbank"), (False, False))
    2
    >>> initials("il2", ("interleukin-4",), (False,))
    0
    """
    pieces = [_PIECE.findall(plain(word)) for word in words]
    numbers = [piece for word in pieces for piece in word if piece.isdigit()]
    if not pieces[0] or not pieces[-1] or not all(number in letters for number in numbers):
        return 0
    # Each state is the letters used and the content words left out, with the most initials that reach it.
    states = {(0, 0): 0}
    for place, (word, free) in enumerate(zip(pieces, optional, strict=True)):
        reached: dict[tuple[int, int], int] = {}
        for (used, gaps), score in states.items():
            moves = [
                ((used + size, gaps), score + gain) for size, gain in _uses(letters[used:], word).items()
            ]
            if 0 < place < len(words) - 1:
                moves.append(((used, gaps + (not free)), score))
            for state, total in moves:
                reached[state] = max(total, reached.get(state, 0))
        states = reached
    with_gap = states.get((len(letters), 1), 0)
    best = max(states.get((len(letters), 0), 0), with_gap if with_gap >= _LETTERS_FOR_A_GAP else 0)
    return 0 if best < len(letters) == 2 else best  # Gérard Larcher (LR) is a member of that party.


def _uses(letters: str, pieces: list[str]) -> dict[int, int]:
    """Return each number of leading letters that one word can give, with the most initials among them."""
    if not pieces or not letters.startswith(pieces[0][0]):
        return {}
    best = {1: 1}
    for number, piece in enumerate(pieces):
        for place, letter in list(enumerate(piece))[number == 0 :]:
            for size, gain in list(best.items()):
                if letters[size : size + 1] == letter:
                    best[size + 1] = max(gain + (place == 0), best.get(size + 1, 0))
    return best
