"""The rivals that several rows share: gensim's skip-gram and the MiniLM encoder."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex
import simplemma
from gensim.models import Word2Vec

from benchmarks.harness import records
from kb.taxonomy.encoder import Encoder
from kb.util.arrays import Floats, unit_rows

MINILM = "Xenova/all-MiniLM-L6-v2"
SKIP_GRAM = {"sg": 1, "window": 10, "sample": 1e-4, "workers": 2}
_WORD = regex.compile(r"\w+(?:-\w+)*")
_LONGEST_SENTENCE = 10_000  # gensim ignores what follows.


def word_lists(path: Path) -> list[list[str]]:
    """Return a corpus's titles and texts as gensim takes them, with their case."""
    texts = (_WORD.findall(f"{each.get('title', '')} {each['text']}") for each in records(path))
    return [
        words[at : at + _LONGEST_SENTENCE]
        for words in texts
        for at in range(0, len(words), _LONGEST_SENTENCE)
    ]


@cache
def lemma(word: str, language: str) -> str:
    return simplemma.lemmatize(word, lang=language).lower()


@cache
def skip_gram(path: Path, language: str) -> dict[str, Floats]:
    """Return each lemma's vector after 10 epochs, centred and of length 1."""
    texts = [[lemma(word, language) for word in words] for words in word_lists(path)]
    vectors = Word2Vec(texts, epochs=10, **SKIP_GRAM).wv
    return dict(zip(vectors.index_to_key, centred(vectors.vectors), strict=True))


def minilm(texts: Sequence[str]) -> Floats:
    """Return each text's vector, of length 1 and not centred, from its first 256 word pieces."""
    return unit_rows(Encoder(MINILM, longest=256).encode(list(texts)))


def centred(vectors: Iterable[Floats] | Floats) -> Floats:
    vectors = np.asarray(vectors)
    return unit_rows(vectors - vectors.mean(axis=0))
