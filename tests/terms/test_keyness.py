import numpy as np

from kb.terms.keyness import keyness


def scores(counts, language="en"):
    return dict(
        zip(counts, keyness(list(counts), np.array(list(counts.values())), 10_000, language), strict=True)
    )


def test_a_domain_word_is_above_a_general_one_and_a_compound_is_held_down_by_its_ordinary_word():
    found = scores({"turbine": 20, "people": 20, "new turbine": 20, "turbine rotor": 20})
    assert found["people"] < found["new turbine"] < min(found["turbine"], found["turbine rotor"])


def test_a_rare_word_gains_from_the_stems_of_the_domain():
    found = scores({"galop": 200, "galopwisseltje": 1, "zolderluikjes": 1}, "nl")
    assert found["galopwisseltje"] > found["zolderluikjes"]


def test_a_language_with_no_list_prefers_no_word():
    assert set(scores({"nyumba": 200, "mti": 1}, "sw").values()) == {np.inf}
