import random

from kb.language.analyzer import Analyzer
from kb.terms.matching import find_mentions
from tests.language.texts import keys_of, learn

CHEMISTRY = "ion channel membrane buffer protein"
TRAVEL = "beach highway motel city coast"


def texts(word, nouns, count):
    pick = random.Random(word + nouns)
    frame = "We found {} near the {}, the {} and the {}."
    return [frame.format(word, *pick.sample(nouns.split(), 3)) for _ in range(count)]


def test_an_acronym_and_a_word_with_its_letters_are_one_term_only_in_the_same_contexts():
    corpus = texts("CA", TRAVEL, 12) + texts("Ca", CHEMISTRY, 8)
    vocabulary, _ = learn(corpus + texts("NASA", TRAVEL, 12) + texts("Nasa", TRAVEL, 8))
    assert vocabulary.homographs == {vocabulary.names.index("CA"): ["Ca"]}
    assert vocabulary.frequency[vocabulary.names.index("CA")] == len(set(corpus[:12]))


def test_a_homograph_is_a_term_of_its_own_in_a_text():
    tokens = Analyzer("en").analyze(["We found Ca in CA."])
    found = find_mentions(tokens, "en", lambda _: {"ca": "CA"}, homographs=lambda name: ["Ca"])
    assert found.terms == ["Ca", "CA"]


def test_an_acronym_joins_its_long_form_only_if_it_means_that_elsewhere():
    defined = texts("the trichloroacetic acid (TCA)", CHEMISTRY, 8)
    assert keys_of(learn(defined + texts("TCA", CHEMISTRY, 8))[0])["tca"] == "trichloroacetic acid"
    assert keys_of(learn(defined + texts("TCA", TRAVEL, 8))[0])["tca"] == "TCA"
