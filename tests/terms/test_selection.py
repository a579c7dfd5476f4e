import pytest

from tests.language.texts import frequencies, keys_of, learn, news

FILLER = news("the plan", times=400)
"""Enough text that a term must recur."""


def test_figure_references_and_sequences_are_no_terms():
    codes = "the data (Fig. 5C and 3E)", "the primer ATG TCA GGC", "the primer GATTACAGATTACA", "3D"
    found = frequencies(news(*codes))
    assert found["3D"] == 8
    assert not [name for name in found if any(code in name for code in ("Fig", "5C", "3E", "TCA", "GATT"))]


def test_two_names_joined_by_and_are_two_terms():
    pairs = "Dustin Hoffman and Barbra Streisand", "PCC1 and PCC2", "Trinidad and Tobago"
    found = frequencies([*news(*pairs), " ".join(news("Smith and Huggins"))])
    assert [name for name in found if " and " in name] == ["Trinidad and Tobago"]
    assert found["Dustin Hoffman"] == found["Huggins"] == 8


def test_a_name_is_not_cut_short():
    surnames = [f"Paolo {name}" for name in ("Maldini", "Rossi", "Conte", "Bianchi")]
    found = frequencies([*FILLER, *news("St Helens", "Mr de Niro"), *news(*surnames, times=1)])
    assert {"St Helens", "de Niro"} <= set(found)
    assert not {"St Helen", "Niro", "Paolo"} & set(found)


def test_a_word_that_only_modifies_is_no_term():
    uses = [f"the anti-rabbit {noun}" for noun in ("serum", "antibody", "fence", "campaign")]
    assert "anti-rabbit" not in frequencies([*FILLER, *news(*uses, times=1)])


def test_a_verb_that_is_tagged_as_a_noun_is_no_term():
    things = "gene", "kit", "team", "panel", "diet", "sample"
    texts = [
        f"The {thing} {verb} of parts, we said." for thing in things for verb in ("consists", "consisted")
    ]
    assert not [name for name in frequencies(texts) if "consist" in name]


def test_a_specialised_word_need_not_recur_in_a_small_corpus():
    found = frequencies([*FILLER, *news("the cavesson", "the window", times=1)])
    assert (found["cavesson"], "window" in found) == (1, False)


def test_names_are_marked():
    vocabulary, _ = learn(news("Tony Blair", "the Bank of England", "NATO", "the French wine", "the DVDs"))
    names = {name for name, marked in zip(vocabulary.names, vocabulary.is_name, strict=True) if marked}
    assert names == {"Tony Blair", "Bank of England", "NATO"}


@pytest.mark.parametrize(
    ("language", "frames", "forms", "name"),
    [
        (
            "ru",
            ["Он говорил о {}.", "Мы читали о {}.", "Книга о {}."],
            ["Киотском протоколе"],
            "Киотский протокол",
        ),
        (
            "ru",
            ["Он живёт в {}.", "Мы были в {}.", "Снег в {}."],
            ["Астраханской области"],
            "Астраханская область",
        ),
        ("ru", ["Это решение {}.", "Вот письмо {}."], ["Фрадкова", "Фрадкову", "Фрадков"], "Фрадков"),
        (
            "de",
            ["Er fiel im {}.", "Sie lebte im {}.", "Sie fürchten den {}."],
            ["Kalten Krieg"],
            "Kalter Krieg",
        ),
        ("de", ["Er lobt das {}.", "Sie baut das {}."], ["kulturelle Zentrum"], "kulturelles Zentrum"),
        ("de", ["Er lobt die {}.", "Sie rodet die {}."], ["Hangmischwälder"], "Hangmischwald"),
    ],
)
def test_inflected_forms_are_one_term_in_its_dictionary_form(language, frames, forms, name):
    vocabulary, _ = learn([frame.format(form) for frame in frames for form in forms], language)
    assert {keys_of(vocabulary)[form.lower()] for form in forms} == {name}
