"""Senses: accuracy on SemCor's polysemous nouns.

The base is built on BBC and reads SemCor as raw text, so a noun that it tags, cuts or lemmatises
differently counts as wrong. The rivals get SemCor's own tokens, lemmas and tags. The weights were set on
the documents in even places; those in odd places were kept aside.
"""

import shutil
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.wsd import lesk

from benchmarks.harness import Bench, records, report
from kb.concepts.records import SenseToken

WORDNET = Path("/usr/share/wordnet")
PARTS = dict(zip("12345", "nvara", strict=True))
LEXICOGRAPHER_FILES = 45


class Tagged(NamedTuple):
    """One annotated token."""

    document: int
    span: tuple[int, int]
    keys: list[str]
    sentence: list[str]
    tags: list[str]


def run(bench: Bench) -> None:
    texts, tagged = read_semcor(bench)
    senses, wordnet = senses_in_order(), nltk_wordnet(bench)
    nouns = [one for one in tagged if (word := word_of(one.keys[0]))[1] == "n" and len(senses[word]) > 1]

    base = bench.base(bench.corpus("bbc"), synonyms=WORDNET)

    def ours(**options: Any) -> list[str]:
        return answers(list(base.disambiguate_many(texts, **options)), nouns)

    ordered = ours()
    chosen = {
        "kb, --no-sense-order": ours(sense_order=False),
        "kb": ordered,
        "First sense of kb's lemmas": [key and senses[word_of(key)][0] for key in ordered],
        "First sense of SemCor's lemmas": [senses[word_of(noun.keys[0])][0] for noun in nouns],
        "NLTK's Lesk": [lesk_key(wordnet, noun) for noun in nouns],
    }
    base.load_synonyms(WORDNET, mrf=True)
    chosen["kb, --mrf, --no-sense-order"] = ours(sense_order=False)
    chosen["The MRF alone, trained from the default's start"] = ours(sense_order=False, method="paper")
    base.load_synonyms(WORDNET)
    base = bench.base(bench.corpus("bbc"), method="paper", synonyms=WORDNET)
    chosen["kb, --method paper --no-sense-order"] = ours(sense_order=False)
    right = {
        name: [float(key in noun.keys) for key, noun in zip(keys, nouns, strict=True)]
        for name, keys in chosen.items()
    }
    right["Random"] = [min(1, len(noun.keys) / len(senses[word_of(noun.keys[0])])) for noun in nouns]
    report(
        f"Accuracy on {len(nouns):,} polysemous nouns",
        ["Method", "All", "Kept aside"],
        [
            [name, fmean(marks), fmean(m for m, noun in zip(marks, nouns, strict=True) if noun.document % 2)]
            for name, marks in right.items()
        ],
    )


def read_semcor(bench: Bench) -> tuple[list[str], list[Tagged]]:
    texts, tagged = [], []
    for number, document in enumerate(records(bench.data / "wsd" / "semcor-brown1.jsonl.gz")):
        lines, start = [], 0
        for sentence in document["sentences"]:
            words, tags = ([token[field] for token in sentence] for field in ("text", "pos"))
            lines.append(" ".join(words))
            for token in sentence:
                end = start + len(token["text"])
                if "senses" in token:
                    tagged.append(Tagged(number, (start, end), token["senses"], words, tags))
                start = end + 1
        texts.append("\n".join(lines))
    return texts, tagged


def word_of(key: str) -> tuple[str, str]:
    """Return the lemma and the part of speech of a sense key."""
    lemma, _, rest = key.partition("%")
    return lemma, PARTS[rest[0]]


def senses_in_order() -> dict[tuple[str, str], list[str]]:
    lines = map(str.split, (WORDNET / "index.sense").read_text(encoding="utf-8").splitlines())
    senses = defaultdict(list)
    for key, *_ in sorted(lines, key=lambda fields: int(fields[2])):
        senses[word_of(key)].append(key)
    return senses


def answers(documents: Sequence[Sequence[SenseToken]], nouns: Sequence[Tagged]) -> list[str]:
    keys = [{(token.start, token.end): token.sense for token in tokens} for tokens in documents]
    return [keys[noun.document].get(noun.span, "") for noun in nouns]


def choose_by_lesk(wordnet: Any, token: Tagged) -> Any:
    lemma, part = word_of(token.keys[0])
    return lesk(token.sentence, lemma, synsets=wordnet.synsets(lemma, part))


def lesk_key(wordnet: Any, token: Tagged) -> str:
    keys = [lemma.key() for lemma in choose_by_lesk(wordnet, token).lemmas()]
    return next((key for key in keys if word_of(key) == word_of(token.keys[0])), "")


def nltk_wordnet(bench: Bench) -> WordNetCorpusReader:
    """Open Debian's WordNet with NLTK, which also wants a list of the lexicographer files."""

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "") -> None:
            """Map to no other WordNet, which NLTK would have to download."""

    folder = bench.enter_context(TemporaryDirectory())
    shutil.copytree(WORDNET, folder, dirs_exist_ok=True)
    names = "".join(f"{number:02} file.{number} 0\n" for number in range(LEXICOGRAPHER_FILES))
    (Path(folder) / "lexnames").write_text(names, encoding="utf-8")
    nltk.data.path.append(folder)
    with warnings.catch_warnings(action="ignore"):
        return Reader(folder, None)
