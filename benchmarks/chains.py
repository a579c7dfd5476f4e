"""The Chains row: chain the shuffled sentences of three documents with different labels.

Wrong pairs: of the chained pairs that share no sentence, each term from one document only, the share from
different documents. Relatedness: the chained pairs' mean cosine under MiniLM. Only one-word terms count.

Skip-gram's vectors are clustered alone, and also put inside our own chainer. Both chain as many terms as it.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.ablation import readings_of, sentences_of, variants, without_clusters
from benchmarks.harness import Bench, records, report
from benchmarks.rivals import centred, lemma, minilm, skip_gram
from kb import Document, KnowledgeBase
from kb.chains.chainer import average_link, chain_mentions
from kb.chains.reading import Reading
from kb.chains.scoring import rank_chains
from kb.settings import Method
from kb.text import Text
from kb.util.arrays import Floats, unit_rows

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
        vectors, wanted = skip_gram(corpus, language), count_chained(systems["kb"])
        systems["Skip-gram, average link"] = cut_to(wanted, by_average_link(vectors, language, places), -1, 1)
        swapped = [with_vectors(each, vectors) for each in readings_of(read["kb"])]
        systems["Skip-gram in kb's chainer"] = cut_to(wanted, partial(by_chainer, swapped, places), -0.1, 0.1)
        judge = judge_of(places) if language == "en" else {}
        report(
            f"Chains: {name}",
            ["System", "Terms chained", "Chain size", "Wrong pairs", "Relatedness"],
            ([system, *measure(chains, places, judge)] for system, chains in systems.items()),
        )
        whole = base.read(each["text"] for each in records(corpus)[::10])
        single = [len(chain.members) == 1 for text in whole for chain in text.chains()]
        print(f"\nOf the chains of whole documents, {np.mean(single):.3f} are one repeated term.")
    if bench.wanted(["coarsewsd"]):
        homonyms(bench)


def homonyms(bench: Bench) -> None:
    """Chain texts that use a word of CoarseWSD in two senses, with three test sentences for each."""
    sentences, pick = records(bench.data / "wsi" / "coarsewsd.jsonl.gz"), random.Random(0)
    base = bench.base([Document(each["id"], each["text"]) for each in sentences], "coarsewsd", language="en")
    tests: defaultdict[str, defaultdict[str, list[dict]]] = defaultdict(lambda: defaultdict(list))
    for each in sentences:
        if each["split"] == "test":
            tests[each["word"]][each["sense"]].append(each)
    texts = []
    for senses in list(tests.values()) * 30:
        two = pick.sample([uses for uses in senses.values() if len(uses) >= 3], 2)
        texts.append([each for uses in two for each in pick.sample(uses, 3)])
    rows = []
    for system, read in variants(base, ["\n".join(each["text"] for each in uses) for uses in texts], True):
        joined: dict[bool, list[bool]] = {False: [], True: []}
        for text, uses in zip(read, texts, strict=True):
            chain_at = {
                end: number
                for number, chain in enumerate(text.chains())
                for member in chain.members
                for _, end in member.mentions
            }
            starts = accumulate((len(each["text"]) + 1 for each in uses), initial=0)
            found = [
                (each["sense"], chain_at.get(start + each["end"]))
                for each, start in zip(uses, starts, strict=False)
            ]
            for (sense, chain), (other_sense, other_chain) in combinations(found, 2):
                joined[sense == other_sense].append(chain is not None and chain == other_chain)
        rows.append([system, *(float(np.mean(pairs)) for pairs in joined.values())])
    report(
        "Chains: two mentions of a homonym in one chain", ["System", "Different senses", "Same sense"], rows
    )


def mix(base: KnowledgeBase, corpus: Path, seed: int = 0) -> list[Mixture]:
    pick = random.Random(seed)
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


def judge_of(places: Sequence[dict[str, Places]]) -> dict[str, Floats]:
    terms = sorted(set().union(*places))
    return dict(zip(terms, centred(minilm(terms)), strict=True))


def count_chained(texts: Sequence[Chains]) -> int:
    return sum(len({term for chain in chains if len(chain) > 1 for term in chain}) for chains in texts)


def cut_to(wanted: int, system: Callable[[float], list[Chains]], low: float, high: float) -> list[Chains]:
    """Bisect for the threshold at which a system chains so many terms, to within 1%."""
    for _ in range(10):
        middle = (low + high) / 2
        excess = count_chained(found := system(middle)) - wanted
        if abs(excess) < wanted / 100:
            break
        low, high = (middle, high) if excess > 0 else (low, middle)
    return found


def by_average_link(
    vectors: dict[str, Floats], language: str, places: Sequence[dict[str, Places]]
) -> Callable[[float], list[Chains]]:
    known = [np.array([term for term in terms if lemma(term, language) in vectors]) for terms in places]
    rows = [np.array([vectors[lemma(term, language)] for term in terms.tolist()]) for terms in known]

    def cut(threshold: float) -> list[Chains]:
        groups = (average_link(each @ each.T, threshold, LONGEST_CHAIN) for each in rows)
        return [
            [terms[group == first].tolist() for first in np.unique(group)]
            for terms, group in zip(known, groups, strict=True)
        ]

    return cut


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
    share = count_chained(systems) / sum(map(len, places))
    return [share, *(float(np.mean(values)) if values else "" for values in (sizes, wrong, cosines))]


def with_vectors(reading: Reading, vectors: dict[str, Floats]) -> Reading:
    """Put skip-gram's vectors in the place of all of ours. A compound has the mean of its words'."""
    excerpt, zero = reading.excerpt, 0 * next(iter(vectors.values()))
    sums = [
        sum(vectors.get(lemma(word, reading.language), zero) for word in name.split())
        for name in excerpt.names
    ]
    rows = unit_rows(np.array(sums))
    return without_clusters(
        replace(reading, excerpt=replace(excerpt, vectors=rows, topic_vectors=rows, kind_vectors=rows))
    )


def by_chainer(
    batches: Sequence[Reading], places: Sequence[dict[str, Places]], stricter: float
) -> list[Chains]:
    found = (
        chains
        for each in batches
        for chains in rank_chains(each, chain_mentions(each, stricter), Method.DEFAULT)
    )
    return [
        [[each.term for each in chain.members if each.term in terms] for chain in chains]
        for chains, terms in zip(found, places, strict=True)
    ]
