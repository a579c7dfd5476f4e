import tomllib
from importlib.resources import files

import pytest

from kb.language.grammar import DATA
from kb.language.tokens import Tag
from kb.relations.cues import Cue, cues_of
from kb.relations.patterns import SIGNS
from kb.relations.phrases import NO_TERM
from tests.relations.samples import described

PATTERNS = tomllib.loads((files("kb.relations") / "patterns.toml").read_text(encoding="utf-8"))


def matched(*texts, sign=None, **options):
    terms, _ = described(*texts, **options)
    names, matches = terms.units.names, terms.findings.matches
    return {
        (names[narrower].lower(), names[broader].lower(), Cue(cue).name)
        for narrower, broader, cue, _, signs in zip(*matches, strict=True)
        if broader != NO_TERM and (sign is None or signs[SIGNS.index(sign)])
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They sell metals such as copper, zinc and gold.", "copper zinc gold > metal SUCH_AS"),
        ("They sell metals (e.g., copper and zinc).", "copper zinc > metal SUCH_AS"),
        ("They sell metals [3], including the copper.", "copper > metal INCLUDING"),
        ("They sell copper, zinc and other precious metals.", "copper zinc > metal AND_OTHER"),
        ('"Copper" (from the Latin) is a widely used metal.', "copper > metal IS_A"),
        ("Copper is a common type of metal.", "copper > metal IS_A"),
        ("Copper, which they mine in Chile, is a metal.", "copper > metal IS_A"),
        ("They sell copper, a metal that bends.", "copper > metal APPOSITION"),
    ],
)
def test_a_pattern_joins_the_heads_of_its_phrases(text, expected):
    *narrower, _, broader, cue = expected.split()
    assert matched(text, keep=("copper", "zinc", "gold")) == {(each, broader, cue) for each in narrower}


def test_a_list_ends_with_its_conjunction():
    found = matched("They sell metals such as copper and zinc, and the miners buy bread.")
    assert {narrower for narrower, _, _ in found} == {"copper", "zinc"}


def test_no_pattern_crosses_a_sentence():
    assert (
        matched("They sell metals such as", "Copper bends. They like zinc. Is a metal hard?", apart=False)
        == set()
    )


def test_both_nouns_around_a_preposition_are_candidates_and_the_farther_is_marked():
    text = "They study the effects of drugs such as aspirin."
    assert matched(text) == {("aspirin", "drug", "SUCH_AS"), ("aspirin", "effect", "SUCH_AS")}
    assert matched(text, sign="far") == {("aspirin", "effect", "SUCH_AS")}


def test_a_name_takes_the_title_before_it():
    assert ("shakira", "singer", "TITLE") in matched("They met the singer Shakira in a hotel.")


def test_a_bracket_that_never_closes_is_read_as_text():
    assert matched("They sell ( metals such as copper. ) Nobody came.") == {("copper", "metal", "SUCH_AS")}


@pytest.mark.parametrize(
    ("language", "text", "narrower", "broader"),
    [
        ("de", "Sie verkaufen Metalle wie Kupfer und Eisen.", "eisen", "metall"),
        ("nl", "Ze verkopen veel zware metalen, zoals koper en ijzer.", "ijzer", "metaal"),
        ("fr", "Ils vendent des métaux précieux tels que le cuivre et le fer.", "fer", "métal"),
        ("es", "Venden metales tales como el cobre y el hierro.", "hierro", "metal"),
        ("pt", "Eles vendem o cobre, o ferro e outros metais.", "ferro", "metal"),
        ("it", "Il ferro è un metallo molto comune.", "ferro", "metallo"),
        ("ru", "Они продают медь, железо и другие металлы.", "железо", "металл"),
    ],
)
def test_each_language_has_patterns(language, text, narrower, broader):
    assert (narrower, broader) in {found[:2] for found in matched(text, language=language)}


def test_every_shipped_tagger_has_well_formed_patterns():
    assert set(PATTERNS) == {
        path.name.removesuffix(".tagger") for path in DATA.iterdir() if ".tagger" in path.name
    }
    for language, entry in PATTERNS.items():
        assert entry.keys() <= {cue.name.lower() for cue in Cue} | {
            "kinds",
            "namers",
            "classes",
            "noun_first",
        }
        assert all(word == word.lower() for word in cues_of(language).words[len(Tag) :])


def test_sharding_and_repeats_change_nothing():
    texts = (
        "They sell metals such as copper.",
        "Nobody came.",
        "They sell metals such as copper. Zinc is a metal.",
    )
    assert matched(*texts) == matched(*texts, apart=True)
    assert len(described(*texts, apart=True)[0].findings.matches.cue) == 2
