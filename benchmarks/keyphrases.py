"""The Keyphrases row: mean F1 of the top 10, by exact match of stems, against all the given keyphrases.

Only texts that the weights were not fitted on are scored.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from statistics import mean

import regex
from Stemmer import Stemmer
from yake import KeywordExtractor

from benchmarks.ablation import variants
from benchmarks.harness import Bench, records, report
from kb import Document

SETS = {"inspec": ("en", "porter"), "kpcrowd": ("en", "porter"), "pt-broadcast-news": ("pt", "portuguese")}
"""Each set's language and stemmer."""
TOP = 10
_WORD = regex.compile(r"\w+")


def run(bench: Bench) -> None:
    for name in bench.wanted(SETS):
        language, algorithm = SETS[name]
        path = bench.data / "keyphrases" / f"{name}.jsonl.gz"
        base, every = bench.base(path), records(path)
        scored = kept_aside(every)
        texts = list(map(content, scored))
        read = dict(variants(base, texts))
        systems = {
            system: [[phrase.text for phrase in text.keyphrases(TOP)] for text in read[system]]
            for system in ("kb", "kb, no base")
        }
        for size in (1, 3):
            yake = KeywordExtractor(lan=language, n=size, top=2 * TOP)
            systems[f"YAKE, n={size}"] = [[each for each, _ in yake.extract_keywords(text)] for text in texts]
        places = list(map(every.index, scored))
        words = (_WORD.findall(content(each).lower()) for each in every)
        words = [[word for word in each if len(word) > 2 and word not in yake.stopword_set] for each in words]
        units = [[unit.term for unit in text.units()] for text in base.read(map(content, every))]
        systems["tf-idf over words"] = tf_idf(words, places)
        systems["tf-idf over kb's units"] = tf_idf(units, places)
        stemmer, gold = Stemmer(algorithm), [each["keyphrases"] for each in scored]
        report(
            f"Keyphrases: {name}",
            ["System", f"F1@{TOP}"],
            (
                [system, mean(f1(ours, theirs, stemmer) for ours, theirs in zip(found, gold, strict=True))]
                for system, found in systems.items()
            ),
        )


def fitted(texts: list[dict]) -> list[dict]:
    """Return a set's training part, or else every other text."""
    return [each for each in texts if each["id"].startswith("train/")] or texts[::2]


def kept_aside(texts: list[dict]) -> list[dict]:
    return [each for each in texts if each["id"].startswith("test/")] or texts[1::2]


def content(text: dict) -> str:
    return Document(text["id"], text["text"], text.get("title", "")).content


def tf_idf(texts: Sequence[list[str]], places: Iterable[int]) -> list[list[str]]:
    """Rank the terms of the texts at these places."""
    counts = list(map(Counter, texts))
    documents = Counter(term for count in counts for term in count)
    chosen = (counts[place] for place in places)
    return [sorted(tf, key=lambda term: tf[term] * log(documents[term] / len(texts))) for tf in chosen]


def stems(phrase: str, stemmer: Stemmer) -> tuple[str, ...]:
    return tuple(stemmer.stemWords(_WORD.findall(phrase.lower())))


def f1(ranking: Iterable[str], gold: Iterable[str], stemmer: Stemmer) -> float:
    found = set(list(dict.fromkeys(stems(each, stemmer) for each in ranking))[:TOP])
    wanted = {stems(each, stemmer) for each in gold}
    return 2 * len(found & wanted) / (len(found) + len(wanted))
