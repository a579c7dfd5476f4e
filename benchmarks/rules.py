"""Synonym rules: the share that are right, beside skip-gram's neighbours of as many frequent terms.

`rule_labels.tsv` is model-labelled: 1 if all of a rule's terms could stand for each other in a query on the
biomedical articles, whatever their ending or case, and 0 if any is broader, narrower or only related,
or is an acronym that a biomedical searcher would as likely use for something else.
Sampled rules that it lacks are written to a file, shuffled and without their origin. Label them and add them.
"""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from gensim.models import Word2Vec

from benchmarks.harness import Bench, report
from benchmarks.rivals import SKIP_GRAM, centred, lemma, word_lists
from kb import KnowledgeBase

CORPUS = "oanc-biomed"
LABELS = Path(__file__).with_name("rule_labels.tsv")
SAMPLE = 200
_TERM = re.compile(r"(?:\\.|[^\\,=])+")

Rule = tuple[str, ...]


def run(bench: Bench) -> None:
    if not bench.wanted([CORPUS]):
        return
    base, folder = bench.base(bench.corpus(CORPUS), language="en"), Path(mkdtemp(prefix="kb-rules-"))
    two_way = exported(base, folder / "synonyms.txt")
    ours = list(two_way)
    terms = [
        each.term.lower() for each in sorted(base.terms(), key=lambda each: (-each.frequency, each.term))
    ]
    theirs = nearest_neighbors(bench.corpus(CORPUS), terms, len(ours))
    labels = dict(line.split("\t")[::-1] for line in LABELS.read_text("utf-8").splitlines()[1:])

    drawn, rivals = draw(ours), draw(theirs)
    rows = [
        ("kb", ours, drawn),
        ("kb, without rules that only move hyphens and spaces", *(_worded(each) for each in (ours, drawn))),
        ("kb, without one-way rules", *([r for r in each if two_way[r]] for each in (ours, drawn))),
        ("Skip-gram", theirs, rivals),
    ]
    table = []
    for name, rules, sample in rows:
        marks = [int(labels[text]) for text in map(_text, sample) if text in labels]
        table.append([name, len(rules), len(sample), len(marks), float(np.mean(marks)) if marks else "-"])
    report("Synonym rules (model-labelled)", ["", "Rules", "Drawn", "Labelled", "Precision"], table)

    if new := sorted({_text(rule) for rule in drawn + rivals} - labels.keys(), key=_hash):
        (folder / "unlabelled.tsv").write_text("".join(f"\t{text}\n" for text in new), "utf-8")
        print(f"\n{len(new)} drawn rules have no label yet: {folder / 'unlabelled.tsv'}")


def exported(base: KnowledgeBase, path: Path) -> dict[Rule, bool]:
    """Return the terms of each rule, and whether it works both ways. A one-way rule has all on its right."""
    base.export(path, "solr")
    lines = [line for line in path.read_text("utf-8").lower().splitlines() if line and line[0] != "#"]
    return {
        tuple(re.sub(r"\\(.)", r"\1", term).strip() for term in _TERM.findall(sides[-1])): len(sides) == 1
        for sides in (line.split(" => ") for line in lines)
    }


def nearest_neighbors(corpus: Path, terms: Iterable[str], count: int) -> list[Rule]:
    """Return the first one-word terms, each with its nearest word.

    One worker trains, so that the same rules come out again and their labels still apply.
    """
    texts = [[lemma(word, "en") for word in words] for words in word_lists(corpus)]
    learned = Word2Vec(texts, epochs=10, **SKIP_GRAM | {"workers": 1}).wv
    vectors, words, pairs = centred(learned.vectors), learned.index_to_key, {}
    for term in (term for term in terms if term in learned and len(pairs) < count):
        word = learned.key_to_index[term]
        cosines = vectors @ vectors[word]
        cosines[word] = -1
        rule = term, words[cosines.argmax()]
        pairs.setdefault(frozenset(rule), rule)
    return list(pairs.values())


def draw(rules: list[Rule]) -> list[Rule]:
    """Return a random sample, by a hash of each rule's first term, so that it outlasts small changes."""
    return sorted(rules, key=lambda rule: (_hash(rule[0]), rule))[:SAMPLE]


def _worded(rules: list[Rule]) -> list[Rule]:
    return [rule for rule in rules if len({re.sub(r"[- ]|s\b", "", term) for term in rule}) > 1]


def _text(rule: Rule) -> str:
    return " | ".join(sorted(rule))


def _hash(text: str) -> bytes:
    return sha256(text.encode()).digest()
