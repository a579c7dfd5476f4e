"""From a tagged corpus and its terms' vectors to is-a links and definitions."""

from collections.abc import Sequence

import numpy as np

from kb.language.tokens import Tokens
from kb.relations.corpus import read_corpus
from kb.relations.definitions import find_definitions
from kb.relations.features import Terms
from kb.relations.heads import find_heads
from kb.relations.model import LIKELY, Model, fitted
from kb.relations.records import Link, Origin, Relations
from kb.relations.reduction import reduce_links
from kb.relations.scoring import NO_SENTENCE, Candidates, from_heads, from_patterns, from_vectors
from kb.taxonomy.learn import LITTLE_TEXT
from kb.taxonomy.model import Taxonomy
from kb.taxonomy.neighbors import NEIGHBORS, nearest_vectors
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.workers import SERIAL, Workers


def describe_terms(
    shards: Sequence[Tokens],
    vocabulary: Vocabulary,
    stream: Stream,
    taxonomy: Taxonomy,
    language: str,
    workers: Workers = SERIAL,
) -> Terms:
    """Find the heads of the compounds and the matches of the patterns."""
    units = taxonomy.units
    is_symbol = np.array([" " not in name and name[1:] != name[1:].lower() for name in units.names])
    is_label = units.is_name | is_symbol
    return Terms(
        language=language,
        trust=min(int(stream.text_length.sum()) / LITTLE_TEXT, 1),
        units=units,
        keyness=vocabulary.keyness,
        is_label=is_label,
        # The paper's method keeps neighbours by another measure than the one that the weights know.
        neighbors=nearest_vectors(units.vectors, NEIGHBORS) if taxonomy.contexts else taxonomy.neighbors,
        heads=find_heads(vocabulary, stream, language),
        findings=read_corpus(shards, stream, is_label, language, workers),
    )


def learn_relations(terms: Terms, stream: Stream, model: Model = fitted) -> Relations:
    """Return the links that are likelier right than wrong, as a reduced graph, and the definitions."""
    stated = from_patterns(terms, stream.text_bounds, model)
    sources: dict[Origin, Candidates] = {
        "head": from_heads(terms, model),
        "pattern": stated,
        "vectors": from_vectors(terms, stated, model),
    }
    links = [link for origin, candidates in sources.items() for link in _likely(candidates, origin)]
    links.sort(key=lambda link: (-link.score, link.narrower, link.broader))
    kept = reduce_links(link[:3] for link in links)
    # Two sources may give one link, which keeps the surer.
    surest = {link[:2]: link for link in reversed(links) if link[:2] in kept}
    definitions = find_definitions(terms, stated.matrix(len(terms.head)), model)
    defined = np.flatnonzero(definitions[:, 0] != NO_SENTENCE)
    return Relations(
        links=[link for link in links if surest.get(link[:2]) is link],
        definitions=dict(zip(defined.tolist(), map(_sentences, definitions[defined].tolist()), strict=True)),
    )


def _likely(candidates: Candidates, origin: Origin) -> list[Link]:
    columns = (column[candidates.score > LIKELY].tolist() for column in candidates)
    return [
        Link(narrower, broader, score, origin, _sentences(evidence))
        for narrower, broader, score, evidence in zip(*columns, strict=True)
    ]


def _sentences(row: list[int]) -> list[int]:
    return [sentence for sentence in row if sentence != NO_SENTENCE]
