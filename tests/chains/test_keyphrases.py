from dataclasses import replace

import numpy as np

from kb.settings import Method
from kb.text import texts_of
from tests.sample import text_about

NEWS = (
    "Variable mortgage deals worry the central bank. The central bank says that a variable mortgage deal "
    "follows the interest rate. Maria Lopez runs the central bank. Lopez praised the mortgage deals."
)


def texts(keyphrases):
    return [phrase.text for phrase in keyphrases]


def test_keyphrases_are_whole_noun_groups_the_best_first(built):
    keyphrases = built.keyphrases(NEWS, 3)
    assert {"variable mortgage deal", "central bank"} < set(texts(keyphrases))
    assert [1, *sorted((phrase.score for phrase in keyphrases[1:]), reverse=True)] == [
        phrase.score for phrase in keyphrases
    ]


def test_no_keyphrase_is_a_form_or_a_part_of_another(built):
    found = texts(built.keyphrases(NEWS, 100))
    assert sum("mortgage" in text for text in found) == 1
    assert sum("Lopez" in text for text in found) == 1


def test_in_a_long_text_repetition_outweighs_an_early_place(built):
    text = "A wooden spoon fell. " + text_about("court", sentences=200)
    assert "wooden spoon" not in texts(built.keyphrases(text, 5))


def test_a_phrase_broken_over_two_lines_is_written_on_one(built):
    assert texts(built.keyphrases("They raised the interest\nrate again.")) == ["interest rate"]


def test_a_unit_counts_once_in_all_its_forms(built):
    reading = next(built.read(["They saw the judge. We met the referee. I like the referee."]))._batch.reading
    merged = replace(
        reading.mentions, terms=["judge"], term=reading.mentions.term * 0, term_bounds=np.arange(2)
    )
    [text] = texts_of(replace(reading, mentions=merged, rows=reading.rows[:1]), Method.DEFAULT)
    assert texts(text.keyphrases()) == ["referee"]


def test_a_stop_term_is_no_keyphrase(built):
    reading = replace(next(built.read([NEWS]))._batch.reading, stop_terms=("Central Bank",))
    assert "central bank" not in texts(texts_of(reading, Method.DEFAULT)[0].keyphrases(100))


def test_a_name_with_a_preposition_stays_whole(built):
    text = "The Friends of Norway won the vote. Donors gave money to the Friends of Norway."
    found = texts(built.keyphrases(text))
    assert found[0] == "Friends of Norway"
    assert not {"Friends", "Norway"} & set(found)


def test_a_surname_counts_as_the_name_before_it(built):
    found = texts(built.keyphrases("They met Ivan Petrov and Maria Lopez. We like Lopez. They like Lopez."))
    assert sorted(found) == ["Ivan Petrov", "Lopez"]
