"""A base as SKOS, in Turtle.

Terms are concepts, and `broader` is an is-a link or a person's word. Topics and clusters are collections.
An imported thesaurus comes back whole, with the new concepts and labels in it.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from kb.errors import InputError
from kb.language.folding import fold
from kb.review.broader import ancestors, without_cycles
from kb.review.proposals import Contents
from kb.review.records import Triple, Verb
from kb.review.rows import rows_of
from kb.review.stable_ids import listing_of
from kb.review.stored import distinct_spellings

_ABSOLUTE_URI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\\ud800-\udfff]+')
_PREFIXES = {
    "dct": "http://purl.org/dc/terms/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
_IN_A_NAMESPACE = re.compile(f"<({'|'.join(map(re.escape, _PREFIXES.values()))})([A-Za-z]+)>")
_PREFIX_OF = {namespace: prefix for prefix, namespace in _PREFIXES.items()}
_FIRST = ["a", "skos:prefLabel", "skos:altLabel", "skos:definition"]
_RELATED_AMONG = 3
"""Two terms are related if each is among so many nearest of the other."""


def to_skos(
    contents: Contents,
    imported: Iterable[Triple],
    title: str,
    base_uri: str | None = None,
    accepted: bool = False,
) -> bytes:
    """Return the vocabulary. With `accepted`, only what a person has accepted, decided or imported.

    A URI ends in the id of its term or node, so no label or rebuild changes it.
    """
    base = _base(base_uri) if base_uri is not None else f"urn:kb:{quote(title, safe='')}:"
    scheme = _Scheme(contents, imported, base, accepted)
    terms = scheme.chosen_terms()
    above = scheme.add_broader()
    scheme.add_terms(terms, above, title)
    if not accepted:
        scheme.add_related(above)
    scheme.add_collections(terms)
    if not scheme.resources:
        raise InputError("Nothing is accepted yet. Accept terms or clusters with `review(SHEET)`.")
    return "\n".join(scheme.turtle()).encode()


def _base(uri: str) -> str:
    if not _ABSOLUTE_URI.fullmatch(uri):
        raise InputError(f'"{uri}" is not an absolute URI. Give one like https://example.org/vocabulary/')
    return uri if uri.endswith(("/", "#", ":")) else uri + "/"


class _Scheme:
    def __init__(self, contents: Contents, imported: Iterable[Triple], base: str, accepted: bool) -> None:
        self._contents, self._base, self._accepted = contents, base, accepted
        self._imported = contents.matches.concept
        """The units that stand for a concept of the thesaurus, and so have its URI."""
        self._uris = [
            f"<{contents.concepts[self._imported[unit]].uri}>"
            if unit in self._imported
            else f"<{base}term-{quote(fold(id_), safe='')}>"
            for unit, id_ in enumerate(contents.stored.term_ids)
        ]
        self.resources: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for subject, predicate, value in imported:
            self._add(subject, _prefixed(predicate).replace("rdf:type", "a"), _prefixed(value))

    def chosen_terms(self) -> set[int]:
        """Whoever puts one term under another vouches for both."""
        if not self._accepted:
            return set(range(len(self._uris)))
        return {
            *self._contents.stored.accepted_units,
            *(u for link in self._decided(Verb.BROADER) for u in link),
        }

    def add_broader(self) -> dict[str, list[str]]:
        """Add the links, and return each concept's broader ones. Only a reviewer alters the thesaurus's."""
        contents, uris, concepts = self._contents, self._uris, self._contents.concepts
        denied = {(uris[a], uris[b]) for a, b in self._decided(Verb.NOT_BROADER)}
        for narrower, broader in (link for link in denied if set(link) <= self.resources.keys()):
            self.resources[narrower]["skos:broader"].discard(broader)
            self.resources[broader]["skos:narrower"].discard(narrower)
        given = [(f"<{each.uri}>", f"<{concepts[up].uri}>") for each in concepts for up in each.broader]
        decided = [(uris[a], uris[b]) for a, b in self._decided(Verb.BROADER)]
        pairs = ((contents.unit_of[link.narrower], contents.unit_of[link.broader]) for link in contents.is_a)
        learned = [(uris[a], uris[b]) for a, b in pairs if not self._accepted and a not in self._imported]
        kept = without_cycles([link for link in (*given, *decided, *learned) if link not in denied])
        above = defaultdict(list)
        for narrower, broader in sorted(kept):
            above[narrower].append(broader)
        vouched = set(decided)
        for narrower, broader in kept.difference(given):
            if (narrower, broader) in vouched or not any(
                broader in ancestors(up, above) for up in above[narrower]
            ):
                self._add(narrower, "skos:broader", broader)
                self._add(broader, "skos:narrower", narrower)
        return dict(above)

    def add_terms(self, terms: set[int], above: dict[str, list[str]], title: str) -> None:
        """A new concept under one of the thesaurus joins its schemes. The others form their own."""
        contents, own_scheme = self._contents, f"<{self._base}scheme>"
        units = contents.stored.taxonomy.units
        schemes = {uri: set(own.get("skos:inScheme", ())) for uri, own in self.resources.items()}
        defined = {d.id: d.value for d in contents.decisions if d.decision == Verb.DEFINE}
        for unit in sorted(terms):
            uri, id_ = self._uris[unit], contents.stored.term_ids[unit]
            if unit in self._imported:
                self._add(uri, "skos:altLabel", *map(self._text, contents.new_labels(unit)))
            else:
                name, *others = distinct_spellings([units.names[unit], *(f.text for f in units.forms[unit])])
                self._add(uri, "a", "skos:Concept")
                self._add(uri, "skos:prefLabel", self._text(name))
                self._add(uri, "skos:altLabel", *map(self._text, others))
                inherited = {scheme for up in ancestors(uri, above) for scheme in schemes.get(up, ())}
                self._add(uri, "skos:inScheme", *inherited or [own_scheme])
                if not inherited:
                    self._add(own_scheme, "a", "skos:ConceptScheme")
                    self._add(own_scheme, "rdfs:label", self._text(title))
                    self._add(own_scheme, "skos:prefLabel", self._text(title))
                if uri not in above:
                    self._add(uri, "skos:topConceptOf", own_scheme)
                    self._add(own_scheme, "skos:hasTopConcept", uri)
            if id_ in defined:
                self._add(uri, "skos:definition", self._text(defined[id_]))
            elif id_ in contents.definitions and not (
                self._accepted or self.resources[uri].get("skos:definition")
            ):
                text, document = contents.definitions[id_]
                self._add(uri, "skos:definition", self._text(f"{text} (Source: {document})"))
                self._add(uri, "dct:source", json.dumps(document, ensure_ascii=False))

    def add_related(self, above: dict[str, list[str]]) -> None:
        """SKOS allows no `related` between a concept and one that is above it."""
        rows = rows_of(self._contents.stored.taxonomy.neighbors)
        nearest = [sorted(row, key=lambda other: -row[other])[:_RELATED_AMONG] for row in rows]
        for unit, others in enumerate(nearest):
            for other in others:
                a, b = self._uris[unit], self._uris[other]
                is_new = unit not in self._imported or other not in self._imported
                if (
                    is_new
                    and unit in nearest[other]
                    and a not in ancestors(b, above)
                    and b not in ancestors(a, above)
                ):
                    self._add(a, "skos:related", b)

    def add_collections(self, terms: set[int]) -> None:
        """A collection holds those of its clusters, subtopics and terms that are exported."""
        stored, names = self._contents.stored, self._contents.stored.taxonomy.units.names
        uri_of = {names[unit]: self._uris[unit] for unit in terms}
        outline = [entry for entry in listing_of(stored).outline if entry.parent or entry.members]
        wanted = {stored.ids[node] for node in stored.accepted_nodes} if self._accepted else None
        shown = {entry.id for entry in outline if wanted is None or entry.id in wanted}
        for entry in (entry for entry in outline if entry.id in shown):
            uri = f"<{self._base}{entry.id}>"
            self._add(uri, "a", "skos:Collection")
            self._add(uri, "skos:prefLabel", self._text(entry.label))
            self._add(uri, "skos:member", *(uri_of[name] for name in entry.members if name in uri_of))
            if entry.parent in shown:
                self._add(f"<{self._base}{entry.parent}>", "skos:member", uri)

    def turtle(self) -> Iterator[str]:
        """Yield Turtle in the order of the URIs, so that two exports can be compared line by line."""
        yield "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in _PREFIXES.items())
        for subject, own in sorted(self.resources.items()):
            order = [*_FIRST, *sorted(own.keys() - set(_FIRST))]
            if lines := [
                f"{name} " + ",\n        ".join(sorted(own[name])) for name in order if own.get(name)
            ]:
                yield f"{subject} " + " ;\n    ".join(lines) + " .\n"

    def _decided(self, verb: Verb) -> Sequence[tuple[int, int]]:
        """Return the pairs of units of the decisions of one kind, as merges have left them."""
        decisions, unit_of = (
            [each for each in self._contents.decisions if not each.lapsed],
            self._contents.unit_of,
        )
        into = {each.id: each.value for each in decisions if each.decision == Verb.MERGE}

        def fate(id_: str) -> int | None:
            return fate(into[id_]) if id_ in into else unit_of.get(id_)

        pairs = [(fate(each.id), fate(each.value)) for each in decisions if each.decision == verb]
        return [(a, b) for a, b in pairs if a is not None and b is not None]

    def _add(self, subject: str, predicate: str, *values: str) -> None:
        self.resources[subject][predicate].update(values)

    def _text(self, text: str) -> str:
        # JSON's string escapes are all Turtle's too.
        return f"{json.dumps(text, ensure_ascii=False)}@{self._contents.language}"


def _prefixed(term: str) -> str:
    found = _IN_A_NAMESPACE.fullmatch(term)
    return f"{_PREFIX_OF[found[1]]}:{found[2]}" if found else term
