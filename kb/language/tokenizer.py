"""Cut texts into tokens, with offsets into the texts as they were given.

Texts are first cut at white space, which is fast. The token pattern then runs once for each
distinct chunk, so "bank," costs one dictionary lookup from its second occurrence on.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import regex

from kb.language.folding import normalize
from kb.language.grammar import UNSPACED, Grammar, grammar_of
from kb.language.shapes import ADDRESS, CACHED_WORDS
from kb.language.unspaced import UNTAGGED, breaker_of
from kb.limits import TOKEN_CHARACTERS
from kb.util.arrays import Ints, bounds_of, ranges
from kb.util.numbering import number

_Piece = tuple[str, int, int, int]
"""A token's form, its start and end in its chunk, and its tag or `UNTAGGED`."""

_SPACES = np.array([chr(code).isspace() for code in range(0x3002)])  # U+3000 is the last space.
_UNSPACED_LETTERS = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LONGEST_RUN = 2000
"""The letters that a word breaker gets at once. MeCab takes quadratic time over letters that it lacks."""
_WORD_PART = rf"""
    [[\p{{L}}\p{{N}}]--[{_UNSPACED_LETTERS}]]
    [[\p{{L}}\p{{N}}\p{{M}}\u00ad\u200b-\u200d\u2060]--[{_UNSPACED_LETTERS}]]*+
"""
_JOINER = r"""
    [\-‐‑_'’·]\u00ad*
    | (?<=\p{Lu}) [&/] (?=\p{Lu}(?!\p{Ll}))  # AT&T, TCP/IP
    | (?<=\d) [.,:/] (?=\d)
    | \. (?=(?:com|org|net|js)\b)
"""


@dataclass(frozen=True)
class Words:
    """The tokens of a batch of texts, before sentences and tags."""

    forms: list[str]
    form: Ints
    start: Ints
    """For each token, its first code point in the texts joined by line breaks."""
    end: Ints
    tag: Ints
    """For each token, the tag that a word breaker gave it, or `UNTAGGED`."""
    line_breaks: Ints
    """Where the joined texts have a line break."""
    text_starts: Ints
    """Where each text starts in the joined texts, and lastly where another would."""


def tokenize(texts: Sequence[str], language: str) -> Words:
    """Return the tokens of the texts.

    >>> tokenize(["AT&T's C++ (COVID-19)."], "en").forms
    ['AT&T', "'s", 'C++', '(', 'COVID-19', ')', '.']
    """
    joined = "\n".join(texts)
    codes = np.frombuffer(f" {joined}".encode("utf-32-le", "surrogatepass"), "<u4")
    spaces = np.flatnonzero(_SPACES.take(codes, mode="clip")).astype(np.int32)
    chunk_starts = spaces[np.diff(spaces, append=np.int32(len(codes))) > 1]
    chunks, chunk = number(joined.split())

    cutter = _cutter(language)
    pieces = [cutter.cached(text) if len(text) <= TOKEN_CHARACTERS else cutter.cut(text) for text in chunks]
    flat = list(chain.from_iterable(pieces))
    forms, form = number([piece[0] for piece in flat])
    start, end, tag = np.array([piece[1:] for piece in flat], np.int32).reshape(-1, 3).T
    sizes = np.fromiter(map(len, pieces), np.int32, len(pieces))
    size = sizes.take(chunk)
    piece = ranges(bounds_of(sizes).take(chunk), size)
    offset = np.repeat(chunk_starts, size)
    return Words(
        forms,
        form.take(piece),
        offset + start.take(piece),
        offset + end.take(piece),
        tag.astype(np.int8).take(piece),
        spaces[codes.take(spaces) == ord("\n")] - 1,
        bounds_of([len(text) + 1 for text in texts]),
    )


class _Cutter:
    """Cuts the chunks of one language into tokens."""

    def __init__(self, language: str) -> None:
        self._pattern = _token_pattern(grammar_of(language))
        self._abbreviations = grammar_of(language).abbreviations
        self._breaker = breaker_of(language) if language in UNSPACED else None
        self.cached = lru_cache(CACHED_WORDS)(self.cut)

    def cut(self, chunk: str) -> tuple[_Piece, ...]:
        pieces = []
        for match in self._pattern.finditer(chunk):
            if not (self._breaker and match.lastgroup):
                pieces.append((_form(match[0]), *match.span(), UNTAGGED))
                continue
            places = [place for place in range(*match.span()) if chunk[place] != "\u00ad"]
            done = 0
            for word, tag in self._breaker(match[0].replace("\u00ad", "")):
                pieces.append((_form(word), places[done], places[done + len(word) - 1] + 1, tag))
                done += len(word)
        return tuple(pieces)


_cutter = cache(_Cutter)


def _form(token: str) -> str:
    """Return a token's normal spelling. A blob keeps just enough of itself to be seen as one."""
    if token.isascii() or (len(token) == 1 and not token.isalnum() and token not in "’‐‑"):  # ™ is not TM.
        return token[: TOKEN_CHARACTERS + 1]
    return normalize(token).replace(" ", "")[: TOKEN_CHARACTERS + 1]


def _token_pattern(grammar: Grammar) -> regex.Pattern[str]:
    def any_of(words: frozenset[str]) -> str:
        escaped = (regex.escape(word).replace("'", "['’]") for word in sorted(words, reverse=True))
        return f"(?:{'|'.join(escaped) or '(?!)'})"

    clitic = rf"(?i:{any_of(grammar.clitics)})(?![\w\-])"
    ordinal = "[0-9]{1,2}" if grammar.ordinal_dot else "(?!)"
    return regex.compile(
        rf"""
        (?P<run> (?: [[\p{{L}}\p{{M}}]&&[{_UNSPACED_LETTERS}]] \u00ad* ){{1,{_LONGEST_RUN}}}+ )
        | {ADDRESS}
        | (?=[a-zA-Z+/]{{0,40}}\d) [a-zA-Z0-9+/=]{{40,}}  # base64
        | (?i:{any_of(grammar.elisions)}) ['’] (?=\w)
        | (?<=\w) {clitic}
        | [a-zA-Z]{{2,6}} (?=[nN]['’][tT]\b)
        | (?:[\p{{Lu}}\p{{Ll}}]\.){{2,}} (?!\p{{Ll}}) | \p{{Lu}} (?:\.\p{{Lu}})+ \b | \.NET\b
        | (?: {any_of(grammar.abbreviations)} | \p{{Lu}} | {ordinal} ) \. (?![.\d])
        | {_WORD_PART} (?: (?!{clitic}) (?:{_JOINER}) {_WORD_PART} )*+ (?: \+\+ | (?<=\p{{L}}) [+\#] (?!\w) )?
        | [.!?]+ | -+ | [^\p{{C}}\p{{M}}]
        """,
        regex.VERBOSE | regex.VERSION1,
    )
