"""The Chains row: chain the shuffled sentences of three documents with different labels.

Wrong pairs: of the chained pairs that share no sentence, each term from one document only, the share from
different documents. Relatedness: the chained pairs' mean cosine under MiniLM. Only one-word terms count.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.ablation import sentences_of, variants
from benchmarks.harness import Bench, records, report
from benchmarks.rivals import centred, lemma, minilm, skip_gram
from kb import KnowledgeBase
from kb.chains.chainer import average_link
from kb.text import Text
from kb.util.arrays import Floats

CORPORA = {
    "bbc": "en",
    "reuters": "en",
    "de-10kgnad-test": "de",
    "de-wikipedia": "de",
    "fr-orangesum": "fr",
    "pt-news": "pt",
}
TEXTS = 150
SHORTEST_DOCUMENT = 50
LONGEST_CHAIN = 12

Chains = list[list[str]]


class Mixture(NamedTuple):
    text: str
    """One sentence a line."""
    sources: list[int]
    """For each sentence, its document."""


class Places(NamedTuple):
    sentences: set[int]
    sources: set[int]


def run(bench: Bench) -> None:
    for name in bench.wanted(CORPORA):
        corpus, language = bench.corpus(name), CORPORA[name]
        base = bench.base(corpus)
        mixtures = mix(base, corpus)
        texts = [mixture.text for mixture in mixtures]
        read = dict(variants(base, texts, sentence_per_line=True))
        del read["kb, repetition only"]  # It chains no two terms.
        places = list(map(one_word_terms, read["kb"], mixtures))
        read["kb --method paper"] = list(
            bench.base(corpus, method="paper").read(texts, sentence_per_line=True)
        )
        systems = {system: list(map(chains_of, each, places)) for system, each in read.items()}
        systems["Skip-gram"] = skip_gram_chains(skip_gram(corpus, language), language, places, systems["kb"])
        terms = sorted(set().union(*places))
        judge = dict(zip(terms, centred(minilm(terms)), strict=True)) if language == "en" else {}
        report(
            f"Chains: {name}",
            ["System", "Terms chained", "Chain size", "Wrong pairs", "Relatedness"],
            ([system, *measure(chains, places, judge)] for system, chains in systems.items()),
        )


def mix(base: KnowledgeBase, corpus: Path) -> list[Mixture]:
    pick = random.Random(0)
    labelled = [
        each
        for each in records(corpus)
        if each.get("label") and len(each["text"].split()) >= SHORTEST_DOCUMENT
    ]
    mixtures: list[Mixture] = []
    while len(mixtures) < TEXTS:
        three = pick.sample(labelled, 3)
        if len({each["label"] for each in three}) == 3:
            documents = sentences_of(base, [each["text"] for each in three])
            lines = [(line, source) for source, document in enumerate(documents) for line in document]
            pick.shuffle(lines)
            mixtures.append(Mixture("\n".join(line for line, _ in lines), [source for _, source in lines]))
    return mixtures


def one_word_terms(text: Text, mixture: Mixture) -> dict[str, Places]:
    places: defaultdict[str, Places] = defaultdict(lambda: Places(set(), set()))
    for unit in text.units():
        if " " not in unit.term:
            sentence = mixture.text.count("\n", 0, unit.start)
            places[unit.term].sentences.add(sentence)
            places[unit.term].sources.add(mixture.sources[sentence])
    return dict(places)


def chains_of(text: Text, terms: dict[str, Places]) -> Chains:
    return [[member.term for member in chain.members if member.term in terms] for chain in text.chains()]


def chained(chains: Chains) -> set[str]:
    return {term for chain in chains if len(chain) > 1 for term in chain}


def skip_gram_chains(
    vectors: dict[str, Floats], language: str, places: Sequence[dict[str, Places]], ours: Sequence[Chains]
) -> list[Chains]:
    """Cluster each text's terms by average link, cut where as many terms are chained as in `ours`."""
    known = [np.array([term for term in terms if lemma(term, language) in vectors]) for terms in places]
    rows = [np.array([vectors[lemma(term, language)] for term in terms.tolist()]) for terms in known]
    tables = [each @ each.T for each in rows]
    wanted = sum(len(chained(chains)) for chains in ours)
    low, high = -1.0, 1.0
    for _ in range(10):
        middle = (low + high) / 2
        groups = [average_link(table, middle, LONGEST_CHAIN) for table in tables]
        enough = sum(np.count_nonzero(np.bincount(group)[group] > 1) for group in groups) >= wanted
        low, high = (middle, high) if enough else (low, middle)
    return [
        [terms[group == first].tolist() for first in np.unique(group)]
        for terms, group in zip(known, groups, strict=True)
    ]


def measure(
    systems: Sequence[Chains], places: Sequence[dict[str, Places]], judge: dict[str, Floats]
) -> list[object]:
    sizes, wrong, cosines = [], [], []
    for chains, terms in zip(systems, places, strict=True):
        sizes += [len(chain) for chain in chains if len(chain) > 1 for _ in chain]
        for a, b in sorted({pair for chain in chains for pair in combinations(sorted(chain), 2)}):
            one, other = terms[a], terms[b]
            if len(one.sources) == len(other.sources) == 1 and not one.sentences & other.sentences:
                wrong.append(one.sources != other.sources)
            if judge:
                cosines.append(judge[a] @ judge[b])
    share = sum(len(chained(chains)) for chains in systems) / sum(map(len, places))
    return [share, *(float(np.mean(values)) if values else "" for values in (sizes, wrong, cosines))]
