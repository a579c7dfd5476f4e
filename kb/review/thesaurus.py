"""A user's own SKOS thesaurus: reading it, and finding its concepts among a base's terms."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from kb import limits
from kb.corpus.files import file_name, read_bytes
from kb.errors import InputError
from kb.language.folding import fold
from kb.review.records import Concept, Thesaurus
from kb.review.stored import units_by_spelling
from kb.taxonomy.model import Units
from kb.terms.matching import lookup_keys

_XML = re.compile(rb"\s*(<\?xml|<!|<[\w:]+\s+[\w:]+\s*=)")
_NOT_IN_URIS = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_QUALIFIER = re.compile(r"\s+\([^()]*\)$")
_LONGEST_REASON = 200


class Matches(NamedTuple):
    """Which units have one of a concept's labels as their name or a form."""

    units: list[list[int]]
    """For each concept, its units, that of the preferred label first."""
    concept: dict[int, int]
    """For each such unit, its one concept. A preferred label wins over an alternative one."""
    missing: list[str]
    """The labels that no unit has."""


def read_thesaurus(path: str | Path, language: str) -> Thesaurus:
    """Read SKOS from Turtle, N-Triples or RDF/XML, which may be compressed. Nothing else is fetched."""
    from rdflib import Graph, URIRef

    name, content = (
        file_name(path),
        read_bytes(path, limits.PACKED_MARKUP_BYTES).removeprefix(b"\xef\xbb\xbf"),
    )
    is_xml = _XML.match(content) or content.startswith((b"\xff\xfe", b"\xfe\xff"))
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # It warns of each odd URI and date, which we keep.
    try:
        # A relative URI is resolved against the file's name alone, so that it is the same on every machine.
        base = f"file:///{quote(Path(name).name.removesuffix('.gz'))}"
        graph = Graph().parse(data=content, format="xml" if is_xml else "turtle", publicID=base)
    except Exception as error:  # The parsers share no base error.
        reason = " ".join(str(error).split())[:_LONGEST_REASON]
        raise InputError(f"{name} is not SKOS in {'RDF/XML' if is_xml else 'Turtle'}: {reason}") from error

    concepts = _concepts(graph, language)
    if not concepts:
        raise InputError(f"{name} has no skos:Concept. Give a thesaurus in SKOS, as Turtle or RDF/XML.")
    if not any(concept.labels for concept in concepts):
        raise InputError(f'No concept of {name} has a label in "{language}", the language of the documents.')

    def written(term: Any) -> str:
        return f"<{_escaped(term)}>" if isinstance(term, URIRef) else str(term.n3())

    return Thesaurus(concepts, sorted((written(s), written(p), written(o)) for s, p, o in graph))


def _concepts(graph: Any, language: str) -> list[Concept]:
    from rdflib import OWL, RDF, SKOS, Literal, Namespace, URIRef

    extended = Namespace("http://www.w3.org/2008/05/skos-xl#")

    def literals(uri: URIRef, kind: str) -> list[Literal]:
        reified = (graph.value(label, extended.literalForm) for label in graph.objects(uri, extended[kind]))
        found = (each for each in (*graph.objects(uri, SKOS[kind]), *reified) if isinstance(each, Literal))
        return sorted(found, key=lambda each: (each.language or "", str(each)))

    def in_language(labels: Iterable[Literal]) -> list[str]:
        own = (each for each in labels if (each.language or language).lower().partition("-")[0] == language)
        return [text for each in own if (text := " ".join(each.split()))]

    pairs = [*graph.subject_objects(SKOS.broader), *((b, a) for a, b in graph.subject_objects(SKOS.narrower))]
    candidates = {*graph.subjects(RDF.type, SKOS.Concept), *(narrower for narrower, _ in pairs)}
    retired = {uri for uri, value in graph.subject_objects(OWL.deprecated) if str(value).lower() == "true"}
    uris = sorted(uri for uri in candidates - retired if isinstance(uri, URIRef))
    place = {uri: number for number, uri in enumerate(uris)}
    broader = defaultdict(set)
    for narrower, above in pairs:
        if above in place and above != narrower:
            broader[narrower].add(place[above])

    concepts = []
    for uri in uris:
        preferred = literals(uri, "prefLabel")
        labels = in_language([*preferred, *literals(uri, "altLabel"), *literals(uri, "hiddenLabel")])
        name = next(iter([*labels, *map(str, preferred)]), "") or _escaped(uri)
        concepts.append(Concept(_escaped(uri), name, list(dict.fromkeys(labels)), sorted(broader[uri])))
    return concepts


def _escaped(uri: str) -> str:
    return _NOT_IN_URIS.sub(lambda found: quote(found[0], safe=""), str(uri))


def in_text(label: str) -> str:
    """Return a label as a text would have it, without the qualifier that tells homographs apart.

    >>> in_text("Mercury (planet)")
    'Mercury'
    """
    return _QUALIFIER.sub("", label)


def match_concepts(concepts: Sequence[Concept], units: Units, language: str) -> Matches:
    """Match each label as it is written or else in the other number. An acronym must have its capitals."""
    owners = units_by_spelling(units)
    found: list[list[int]] = [[] for _ in concepts]
    claims, missing = [], []
    for number, concept in enumerate(concepts):
        for place, label in enumerate(concept.labels or [concept.name]):
            text = label if fold(label) in owners else in_text(label)
            keys = [fold(text)]
            if keys[0] not in owners and not text.isupper():
                keys = lookup_keys(text, language)
            unit = next((owners[key] for key in keys if key in owners), None)
            if unit is None:
                missing += [text] * bool(concept.labels)
            elif not text.isupper() or " " in text or _has_capitals(text, unit, units):
                claims.append((place > 0, text != label, number, unit))
                found[number] += [unit] * (unit not in found[number])
    return Matches(found, {unit: number for *_, number, unit in sorted(claims, reverse=True)}, missing)


def _has_capitals(text: str, unit: int, units: Units) -> bool:
    """Some thesauri write every label in capitals, so a long one counts in any case."""
    return len(text) > 4 or text in (units.names[unit], *(form.text for form in units.forms[unit]))
