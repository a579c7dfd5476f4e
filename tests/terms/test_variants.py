import pytest

from kb.terms.vocabulary import Form
from tests.language.texts import frequencies, keys_of, learn, news

BRITISH = ["colour", "behaviour", "flavour", "harbour", "tumour"]


def texts_using(words, count, times=1):
    """Return texts that each use all the words, in sentences of their own."""
    sentences = news(*(f"the {word}" for word in words), times=count * times)
    return [" ".join(sentences[text::count]) for text in range(count)]


def two_conventions(*everywhere):
    american = [word.replace("our", "or") for word in BRITISH]
    both = texts_using(everywhere, 14) if everywhere else [""] * 14
    return [
        " ".join(parts)
        for parts in zip(texts_using(BRITISH, 5) + texts_using(american, 9), both, strict=True)
    ]


def test_hyphens_and_spaces_do_not_part_a_unit():
    vocabulary, _ = learn([*news("a data set"), *news("the datasets", times=3), *news("a data-set", times=2)])
    assert vocabulary.forms[vocabulary.names.index("data set")] == [
        Form("data set", 8),
        Form("datasets", 3, "spelling"),
        Form("data-set", 2, "spelling"),
        Form("dataset", 0, "spelling"),
    ]


@pytest.mark.parametrize(
    "phrases",
    [
        ("the re-creation", "the recreation"),
        ("the White House", "Whitehouse"),
        ("the co-op", "the coop"),
        ("IL-2", "IL-4"),
        ("Ang1-7", "Ang17"),
    ],
)
def test_lookalikes_stay_apart(phrases):
    keys = keys_of(learn(news(*phrases))[0])
    assert len({keys[phrase.removeprefix("the ").lower()] for phrase in phrases}) == 2


def test_a_convention_is_learned_from_the_texts_that_keep_it():
    vocabulary, _ = learn(two_conventions())
    assert vocabulary.forms[vocabulary.names.index("tumor")] == [
        Form("tumor", 9),
        Form("tumour", 5, "spelling"),
    ]


def test_two_words_that_differ_as_a_convention_does_stay_apart():
    found = frequencies(two_conventions("morning", "mourning"))
    assert (found["tumor"], found["morning"], found["mourning"]) == (14, 14, 14)


def test_a_change_that_no_texts_keep_to_is_no_convention():
    words = ["batter", "butter", "paddle", "puddle", "track", "truck", "master", "muster"]
    found = frequencies(texts_using(words, 12))
    assert [found[word] for word in words] == [12] * len(words)


@pytest.mark.parametrize(
    "spellings",
    [
        ["NF-κB", "NFκB", "NF-kappaB", "NF-kB"],
        ["TNF-α", "TNF-alpha", "TNFα", "TNF-a"],
        ["IL-6", "IL6"],
        ["E. coli", "Escherichia coli"],
        ["mRNA", "mRNAs"],
    ],
)
def test_the_variants_of_a_scientific_name_are_one_term(spellings):
    keys = keys_of(learn(news(*spellings, "TNF-β", "IL-8"))[0])
    assert len({keys[spelling.lower()] for spelling in [*spellings, "TNF-β", "IL-8"]}) == 3


def test_an_abbreviated_species_joins_no_genus_if_two_fit():
    assert (
        keys_of(learn(news("E. coli", "Escherichia coli", "Entamoeba coli"))[0])["escherichia coli"]
        != "E. coli"
    )
