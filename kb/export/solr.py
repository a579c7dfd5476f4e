"""Synonym rules in the format of Solr, which Elasticsearch and OpenSearch read too."""

import re
from collections.abc import Sequence
from itertools import groupby

from kb.export.rules import Ground, Rule

_SPECIAL = re.compile(r"[\\,=#]")
_HEADINGS = {
    Ground.REVIEW: "Terms that a review merged",
    Ground.VARIANT: "Acronyms and spelling variants",
    Ground.SHORT_ACRONYM: "Short acronyms: the long form finds them, and not the other way round",
    Ground.WORD_ORDER: "The same words in another order",
    Ground.INITIALS: "Acronyms that no definition vouches for: the initials of a term that is used alike",
}


def to_solr(rules: Sequence[Rule]) -> bytes:
    """Return one line for each rule, under a comment for each ground."""
    sections = (
        "\n".join([f"# {_HEADINGS[ground]}", *map(_line, own), ""])
        for ground, own in groupby(rules, lambda rule: rule.ground)
    )
    return "\n".join(sections).encode()


def _line(rule: Rule) -> str:
    """`=>` replaces what is on its left, so those terms stand on its right again."""
    terms = _listed(rule.terms)
    return f"{terms} => {terms}, {_listed(rule.additions)}" if rule.additions else terms


def _listed(terms: list[str]) -> str:
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", " ".join(term.split())) for term in terms)
