import gzip
import random

import pytest

from kb.errors import InputError
from kb.language.analyzer import Analyzer
from kb.language.conllu import read_conllu
from kb.language.tagger_training import train_tagger
from kb.language.tokens import Tag


def line(number, form, tag, notes="_"):
    return f"{number}\t{form}\t{form}\t{tag}\t_\t_\t0\tdep\t_\t{notes}\n"


def treebank():
    """Esperanto-like: nouns end in -o, adjectives in -a and verbs in -as."""
    chance, text = random.Random(0), ""
    for _ in range(60):
        endings = chance.sample([("o", "NOUN"), ("a", "ADJ"), ("as", "VERB"), ("o", "NOUN")], 4)
        words = [("".join(chance.choices("bdklmnrtuie", k=5)) + ending, tag) for ending, tag in endings]
        text += "# a comment\n" + "".join(line(place, *word) for place, word in enumerate(words, 1)) + "\n"
    return text


def test_a_trained_tagger_tags_words_that_it_has_not_seen(tmp_path):
    (path := tmp_path / "eo.conllu").write_text(treebank())
    trained = train_tagger([path], "eo")
    assert (trained.tokens, trained.noun_f1) == (240, 1)
    analyzer = Analyzer("eo", trained.weights)
    assert analyzer.route == "tagger"
    assert analyzer.analyze(["granda hundo vidas kato"]).tag.tolist() == [
        Tag.ADJ,
        Tag.NOUN,
        Tag.VERB,
        Tag.NOUN,
    ]


def test_the_way_a_file_is_saved_does_not_change_the_weights(tmp_path):
    (clean := tmp_path / "a.conllu").write_text(treebank())
    saved = treebank().rstrip().replace("\n", "\r\n").encode("utf-8-sig")
    (packed := tmp_path / "b.conllu.gz").write_bytes(gzip.compress(saved))
    assert train_tagger([packed], "eo") == train_tagger([clean], "eo")


def test_contractions_keep_their_written_form(tmp_path):
    rows = [("1-2", "du", "_"), (1, "de", "ADP"), (2, "le", "DET"), ("2.1", "x", "_")]
    rows += [
        ("3-4", "John's", "_", "SpaceAfter=No"),
        (3, "John", "PROPN"),
        (4, "'s", "PART"),
        (5, ".", "PUNCT"),
    ]
    (path := tmp_path / "a.conllu").write_text("".join(line(*row) for row in rows))
    ((text, words),) = read_conllu(path)
    assert text == "du John's."
    assert [text[word.start : word.end] for word in words] == ["du", "du", "John", "'s", "."]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("2 cat cat NOUN\n", "line 2: CoNLL-U has 10 tab-separated columns"),
        (line("two", "cat", "NOUN"), 'line 2: "two" is not a word number'),
        (line("2-", "cat", "_"), 'line 2: "2-" is not a word number'),
        (line(2, "cat", "NN"), 'line 2: "NN" in column 4 is not a universal tag'),
        (line(2, " ", "NOUN"), "line 2: the word in column 2 is empty"),
        (line(2, "cat", "NOUN"), "1 sentences with 1 nouns are too few"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, bad, message):
    (path := tmp_path / "bad.conllu").write_text(line(1, "The", "DET") + bad)
    with pytest.raises(InputError, match=rf"bad\.conllu.*{message}"):
        train_tagger([path], "en")


def test_only_space_after_no_joins_two_words(tmp_path):
    notes = {"a": "CorrectSpaceAfter=No", "cat": "Gloss=cat|SpaceAfter=No", ".": "_"}
    rows = [f"{n}\t{form}\t_\tX\t_\t_\t_\t_\t_\t{note}\n" for n, (form, note) in enumerate(notes.items(), 1)]
    (tmp_path / "a.conllu").write_text("".join(rows))
    assert [sentence.text for sentence in read_conllu(tmp_path / "a.conllu")] == ["a cat."]
