import random

import numpy as np
import pytest

from kb.concepts.decoding import Ambiguities, choose_senses
from kb.concepts.learn import learn_potentials, read_corpus
from kb.progress import SILENT
from kb.settings import Method
from kb.util.workers import SERIAL
from tests.concepts.samples import Reader, thesaurus

WORDS = ["bank", "river", "loan", "boat", "quickly", "green", "sail"]


@pytest.mark.parametrize("seed", range(16))
def test_any_small_dictionary_and_corpus_give_probabilities(seed):
    pick = random.Random(seed)
    lines = [
        f"{word}: {' '.join(pick.sample(WORDS, pick.randint(0, 2)))}"
        for word in pick.choices(WORDS, k=seed + 1)
    ]
    texts = [" ".join(pick.choices([*WORDS, "the", "."], k=pick.choice([0, 1, 5, 60]))) for _ in range(3)]
    reader, method, syntactic = Reader(thesaurus(*lines)), pick.choice(list(Method)), pick.random() < 0.5
    passages, _ = read_corpus([reader.analyzer.analyze(texts)], reader.phrases, reader.lexicon)
    model = learn_potentials(passages, reader.lexicon, method, syntactic, SERIAL, SILENT)
    assert np.isfinite(model.objective).all()

    found = reader.find(" ".join(WORDS), "", *texts)
    ambiguities = Ambiguities(0, found, model.lexicon, model.pairs, method, syntactic)
    choices = choose_senses(ambiguities, sense_order=False)
    assert ((choices.probability > 0) & (choices.probability < 1 + 1e-9)).all()
    assert np.array_equal(np.searchsorted(model.lexicon.bounds, choices.sense, "right") - 1, found.word)


def test_a_repeated_passage_is_counted_but_trained_on_once():
    reader = Reader(thesaurus("bank:", "loan:"))
    shards = [reader.analyzer.analyze(texts) for texts in (["The bank.", "A loan."], ["", "A loan."])]
    passages, frequency = read_corpus(shards, reader.phrases, reader.lexicon)
    assert (sorted(passages.word), frequency.tolist()) == ([0, 1], [1, 2])
