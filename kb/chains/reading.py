"""Texts, read through a base."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kb.arrays import Ints
from kb.language.mentions import Mentions
from kb.language.tokens import Tokens
from kb.taxonomy.excerpt import Excerpt

UNKNOWN = -1


@dataclass(frozen=True)
class Reading:
    """All that the chainer and its applications know of a batch of texts."""

    texts: Sequence[str]
    language: str
    tokens: Tokens
    mentions: Mentions
    excerpt: Excerpt
    rows: Ints
    """For each of `mentions.terms`, its row in `excerpt`, or `UNKNOWN`."""
    stop_terms: tuple[str, ...] = ()
    """No mention is one of these, and no keyphrase may be."""

    def only(self, text: int) -> "Reading":
        """Return the reading of one text."""
        return replace(
            self,
            texts=[self.texts[text]],
            tokens=self.tokens.only(text),
            mentions=self.mentions.only(text, self.tokens),
            rows=self.rows[slice(*self.mentions.term_bounds[text : text + 2])],
        )

    @property
    def text(self) -> str:
        """The text of a reading of one."""
        (text,) = self.texts
        return text
