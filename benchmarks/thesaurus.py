"""Extending a thesaurus: hide leaves that a corpus has, and see where their terms are proposed.

The leaves are dealt into ten folds, and each is hidden in turn. The placement is called as `proposals` calls
it, on one base, because importing each reduced thesaurus would learn the base ten times.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Bench, report
from kb.graph.taxonomy_loader import load_taxonomy
from kb.review.placement import place_terms
from kb.review.records import Concept
from kb.review.thesaurus import match_concepts, read_thesaurus
from kb.taxonomy.model import Units

SETS = {
    "un-debates": ("corpora/un-debates.jsonl.gz", "unesco.ttl.gz", "en"),
    "fr-orangesum": ("corpora/fr-orangesum.jsonl.gz", "unesco.ttl.gz", "fr"),
    "inspec": ("keyphrases/inspec.jsonl.gz", "acm-ccs.rdf.gz", "en"),
}
FOLDS = 10
METHODS = ["kb", "The nearest concept", "Its parent"]


def run(bench: Bench) -> None:
    rows = []
    for name in bench.wanted(SETS):
        corpus, file, language = SETS[name]
        units = bench.base(bench.data / corpus, language=language)._ask(load_taxonomy).taxonomy.units
        concepts = read_thesaurus(bench.data / "skos" / file, language).concepts
        hits = defaultdict(list)
        for leaf, method, proposed in _proposals(concepts, units, language):
            parents = concepts[leaf].broader
            hits[method].append(
                proposed in {*parents, *(up for each in parents for up in concepts[each].broader)}
            )
        rows.append([name, file, len(hits["kb"]), *(float(np.mean(hits[method])) for method in METHODS)])
    report(
        "First proposal is the true parent or its parent", ["Corpus", "Thesaurus", "Leaves", *METHODS], rows
    )


def _proposals(concepts: list[Concept], units: Units, language: str) -> Iterator[tuple[int, str, int]]:
    matches = match_concepts(concepts, units, language)
    parents = {up for concept in concepts for up in concept.broader}
    leaves = [
        number
        for number, own in enumerate(matches.units)
        if own and matches.concept[own[0]] == number and concepts[number].broader and number not in parents
    ]
    for fold in range(FOLDS):
        hidden = leaves[fold::FOLDS]
        terms = [matches.units[leaf][0] for leaf in hidden]
        rest = list(concepts)
        for leaf in hidden:
            rest[leaf] = Concept("", "", [], [])
        known = match_concepts(rest, units, language)
        known = known._replace(units=[[unit for unit in own if unit not in terms] for own in known.units])
        placed = place_terms(terms, units, rest, known, language)
        found = [number for number, own in enumerate(known.units) if own]
        cosines = units.vectors[terms] @ units.vectors[[known.units[number][0] for number in found]].T
        for leaf, placement, place in zip(hidden, placed, cosines.argmax(axis=1).tolist(), strict=True):
            nearest = found[place]
            proposed = placement.concept, nearest, next(iter(concepts[nearest].broader), nearest)
            yield from zip([leaf] * len(METHODS), METHODS, proposed, strict=True)
