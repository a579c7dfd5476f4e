"""The outline and its terms as a SKOS concept scheme, in Turtle.

Topics, clusters and terms are all concepts. A cluster's members are its narrower concepts, and only the
other forms of one term are alternative labels.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from kb.errors import InputError
from kb.language.folding import fold
from kb.review.stable_ids import Entry, listing_of
from kb.review.stored import StoredTaxonomy, distinct_spellings

_ABSOLUTE_URI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\\ud800-\udfff]+')
_PREFIXES = (
    "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
)


def to_skos(
    stored: StoredTaxonomy,
    title: str,
    language: str,
    base_uri: str | None = None,
    accepted: bool = False,
) -> bytes:
    """Return the scheme. With `accepted`: accepted clusters, their members, accepted terms, and their topics.

    A node's URI ends in its id, and a term's in the name that it was learned under, so labels change neither.
    """
    base = _base(base_uri) if base_uri is not None else f"urn:kb:{quote(title, safe='')}:"
    units = stored.taxonomy.units
    outline = listing_of(stored).outline
    term_uri = {
        name: f"<{base}term-{quote(fold(id_), safe='')}>"
        for name, id_ in zip(units.names, stored.term_ids, strict=True)
    }
    labels = {f"<{base}{entry.id}>": [entry.label] for entry in outline} | {
        term_uri[name]: distinct_spellings([name, *(form.text for form in forms)])
        for name, forms in zip(units.names, units.forms, strict=True)
    }

    terms, nodes = _choose(stored, outline, accepted)
    broader = {f"<{base}{id_}>": [f"<{base}{up}>" for up in above] for id_, above in nodes.items()}
    broader |= {term_uri[name]: [f"<{base}{up}>" for up in above] for name, above in terms.items()}
    if not broader:
        raise InputError("Nothing is accepted yet. Accept terms or clusters with `review(FILE.csv)`.")
    return "\n".join(_statements(f"<{base}scheme>", title, language, labels, broader)).encode()


def _base(uri: str) -> str:
    if not _ABSOLUTE_URI.fullmatch(uri):
        raise InputError(f'"{uri}" is not an absolute URI. Give one like https://example.org/vocabulary/')
    return uri if uri.endswith(("/", "#", ":")) else uri + "/"


def _choose(
    stored: StoredTaxonomy, outline: Sequence[Entry], accepted: bool
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Return the terms and the nodes to export, each with those above it. The scheme replaces the root."""
    names = stored.taxonomy.units.names
    top = {entry.id for entry in outline if entry.parent is None and not entry.members}
    above = {
        entry.id: [entry.parent] if entry.parent and entry.parent not in top else [] for entry in outline
    }
    wanted = {stored.ids[node] for node in stored.accepted_nodes} if accepted else set(above)

    terms: dict[str, list[str]] = {}
    fallback: dict[str, list[str]] = {}
    for entry in outline:
        for member in entry.members:
            fallback.setdefault(member, above[entry.id])
            if entry.id in wanted:
                terms.setdefault(member, []).append(entry.id)
    for unit in sorted(stored.accepted_units) if accepted else range(len(names)):
        terms.setdefault(names[unit], fallback.get(names[unit], []))

    needed: set[str] = set()
    waiting = [id_ for ids in terms.values() for id_ in ids]
    while waiting:
        if (id_ := waiting.pop()) not in needed:
            needed.add(id_)
            waiting += above[id_]
    return terms, {id_: above[id_] for id_ in needed}


def _statements(
    scheme: str, title: str, language: str, labels: dict[str, list[str]], broader: dict[str, list[str]]
) -> Iterator[str]:
    """Yield Turtle in the order of the URIs, so that two exports can be compared line by line."""

    def literals(texts: Iterable[str]) -> list[str]:
        # JSON's string escapes are all Turtle's too.
        return [f"{json.dumps(text, ensure_ascii=False)}@{language}" for text in texts]

    narrower = defaultdict(list)
    for concept, ups in broader.items():
        for up in ups or [scheme]:
            narrower[up].append(concept)
    yield _PREFIXES
    name = literals([title])
    yield _resource(
        scheme,
        "ConceptScheme",
        {"rdfs:label": name, "skos:prefLabel": name, "skos:hasTopConcept": narrower[scheme]},
    )
    for concept, ups in sorted(broader.items()):
        properties = {
            "skos:prefLabel": literals(labels[concept][:1]),
            "skos:altLabel": literals(labels[concept][1:]),
            "skos:inScheme": [scheme],
            "skos:topConceptOf": [] if ups else [scheme],
            "skos:broader": ups,
            "skos:narrower": narrower[concept],
        }
        yield _resource(concept, "Concept", properties)


def _resource(uri: str, kind: str, properties: dict[str, list[str]]) -> str:
    lines = [f"{name} " + ",\n        ".join(sorted(values)) for name, values in properties.items() if values]
    return " ;\n    ".join([f"{uri} a skos:{kind}", *lines]) + " .\n"
