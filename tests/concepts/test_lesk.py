from kb.concepts.dictionary import NOUN, Dictionary, Member, Synset
from tests.concepts.samples import Reader


def signature_of_first_sense(gloss, *other_glosses):
    words = ["bank", "bank", "meet", "meeting", "river", "thing"]
    words += [f"word{number}" for number in range(len(other_glosses))]
    glosses = [gloss, *[""] * 5, *other_glosses]
    synsets = [
        Synset([Member(word, str(number), number)], NOUN, own, [])
        for number, (word, own) in enumerate(zip(words, glosses, strict=True))
    ]
    lexicon = Reader(Dictionary("test", synsets=synsets)).lexicon
    return {lexicon.words[word] for word in lexicon.signature_matrix[[0]].indices}


def test_a_gloss_gives_its_forms_and_lemmas_but_never_the_word_itself():
    assert signature_of_first_sense('(Rivers) "meeting" a bank;') == {"river", "meet", "meeting"}


def test_a_word_of_very_many_glosses_is_in_no_signature():
    assert signature_of_first_sense("river thing", *["thing"] * 10) == {"river", "thing"}
    assert signature_of_first_sense("river thing", *["thing"] * 100) == {"river"}
