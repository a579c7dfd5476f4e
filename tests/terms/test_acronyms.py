import random

import pytest

from kb.language.analyzer import Analyzer
from kb.terms.acronyms import find_definitions
from kb.terms.vocabulary import Form
from tests.language.texts import frequencies, keys_of, learn, news

PCR = "the polymerase chain reaction (PCR)"
LONG = "Treaty on the Prohibition of Nuclear Weapons"


def definitions(text, language="en"):
    tokens = Analyzer(language).analyze([text])
    found = find_definitions(tokens, tokens.sentence_bounds[1:] > 0)
    return {tokens.forms[each.acronym]: " ".join(tokens.forms[word] for word in each.words) for each in found}


def unit_of(texts, key, **settings):
    vocabulary, _ = learn(texts, **settings)
    name = keys_of(vocabulary)[key]
    return name, vocabulary.forms[vocabulary.names.index(name)]


@pytest.mark.parametrize(
    ("language", "text", "acronym", "long_form"),
    [
        ("en", "We ran a quick polymerase chain reaction (PCR).", "PCR", "polymerase chain reaction"),
        ("en", "We ran PCR (polymerase chain reaction) twice.", "PCR", "polymerase chain reaction"),
        ("en", "It needs fetal calf serum (FCS; Gibco).", "FCS", "fetal calf serum"),
        ("en", "They bind interleukin-2 (IL-2).", "IL-2", "interleukin-2"),
        ("en", "We saw open reading frames (ORFs).", "ORFs", "open reading frames"),
        (
            "en",
            "It is thrombotic thrombocytopenic purpura (TTP).",
            "TTP",
            "thrombotic thrombocytopenic purpura",
        ),
        (
            "en",
            "It is human immunodeficiency virus type 1 (HIV-1).",
            "HIV-1",
            "human immunodeficiency virus type 1",
        ),
        (
            "fr",
            "Selon l'Organisation mondiale de la santé (OMS), oui.",
            "OMS",
            "Organisation mondiale de la santé",
        ),
        ("de", "Das sagt die Europäische Zentralbank (EZB).", "EZB", "Europäische Zentralbank"),
        ("ru", "Так решил Международный валютный фонд (МВФ).", "МВФ", "Международный валютный фонд"),
    ],
)
def test_definitions_are_found(language, text, acronym, long_form):
    assert definitions(text, language) == {acronym: long_form}


@pytest.mark.parametrize(
    "text",
    [
        "They bind interleukin-4 (IL-2).",
        "We used a kit from Sigma (USA).",
        "We met the senator Gerard Larcher (LR).",
        "We put cells on warm plates for recovery (PCR).",
        "It was a polymerase. Chain reaction (PCR) came later.",
        "We ran PCR (p < 0.05, corrected, random).",
        "(PCR) came first",
        "It ends with PCR (",
    ],
)
def test_other_brackets_define_nothing(text):
    assert definitions(text) == {}


def test_an_acronym_and_its_long_form_are_one_unit_and_both_count():
    texts = [*news(PCR, times=2), *news("the PCR", "the PCRs", times=3)]
    assert unit_of(texts, "pcr") == (
        "polymerase chain reaction",
        [Form("PCR", 5, "acronym"), Form("PCRs", 3, "acronym"), Form("polymerase chain reaction", 2)],
    )
    vocabulary, stream = learn(texts)
    assert (stream.word == vocabulary.names.index("polymerase chain reaction")).sum() == 10


def test_a_long_form_may_be_too_rare_and_too_long_for_a_compound():
    texts = [f"They signed the {LONG} (TPNW) today.", *news("the TPNW", times=12)]
    assert unit_of(texts, LONG.lower()) == ("TPNW", [Form("TPNW", 13, "acronym"), Form(LONG, 1)])


def test_the_longer_of_two_long_forms_wins():
    found = frequencies([*news("the growth factor (GF)", times=3), *news("the nerve growth factor (NGF)")])
    assert (found["nerve growth factor"], found["growth factor"]) == (16, 6)


def test_competing_definitions_join_nothing():
    found = frequencies(news("the myosin heavy chain (MHC)", "the major health concern (MHC)"))
    assert (found["MHC"], found["myosin heavy chain"]) == (16, 8)


def test_long_forms_that_differ_in_an_ending_do_not_compete():
    texts = news("the Palestine Liberation Front (PLF)", "the Palestinian Liberation Front (PLF)")
    assert frequencies(texts)["Palestine Liberation Front"] == 32


def test_one_definition_does_not_vouch_for_a_widespread_acronym():
    texts = [*news("the adult treatment panel (ATP)", times=1), *news("the ATP", times=80)]
    assert unit_of(texts, "atp") == ("ATP", [Form("ATP", 81)])


@pytest.mark.parametrize(
    "phrase",
    [
        "the World Health Organization (WHO)",
        "the acquired immune deficiency syndrome (AIDS)",
        "the United States (US)",
        "the computer aided translation (CAT)",
    ],
)
def test_an_acronym_that_is_also_a_word_stays_apart(phrase):
    vocabulary, _ = learn(news(phrase))
    assert {form.kind for forms in vocabulary.forms for form in forms} == {"inflection"}


def test_an_acronym_that_the_corpus_also_uses_as_a_name_stays_apart():
    found = frequencies(news("the Grand Opera Trust (GOTRU)", "Gotru"))
    assert found["Grand Opera Trust"] == 8


def test_an_acronym_does_not_take_the_plural_of_another():
    texts = [*news("the American Alpine Ascent Society (AAAS)", times=2), *news("the AAAs", "the AAA")]
    assert unit_of(texts, "aaa")[0] == "AAA"


def test_a_definition_that_leaves_out_a_word_does_not_widen_an_acronym():
    texts = [*news("the protein kinase A (PKA)"), *news("the protein kinase (PKA)", times=1)]
    assert [form.text for form in unit_of(texts, "pka")[1]] == ["PKA", "protein kinase A"]
    texts = news("the nerve growth factor (NGF)", "the nerve growth factor (NGFR) receptor")
    assert [form.text for form in unit_of(texts, "ngf")[1]] == ["nerve growth factor", "NGF"]


def test_stop_terms_and_must_have_terms_are_honoured():
    texts = news(PCR)
    assert frequencies(texts, stop_terms=("PCR",))["polymerase chain reaction"] == 8
    assert frequencies(texts, stop_terms=("polymerase chain reaction",))["PCR"] == 8
    assert frequencies(texts, keep_terms=("PCR",))["PCR"] == 16
    assert frequencies(texts, keep_terms=("polymerase chain reaction",))["polymerase chain reaction"] == 16


def test_order_and_shards_change_nothing():
    texts = news(
        PCR, f"the {LONG} (TPNW)", "the Polymerase Chain Reactions (PCRs)", "a data-set", "a dataset"
    )
    vocabulary, stream = learn(texts)
    other, other_stream = learn(random.Random(1).sample(texts, len(texts)), shard_size=3)
    assert (other.names, other.forms) == (vocabulary.names, vocabulary.forms)
    assert other_stream.word.tolist() == stream.word.tolist()
