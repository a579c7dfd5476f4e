"""The MRF on pseudo-words: what it needs in order to beat chance.

Pairs of common nouns of the UN debates become one made-up word with two senses. A share of each noun's
mentions is left as it is, and so is an unambiguous synonym of that sense. Every other word has one sense.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.harness import Bench, records, report
from kb.concepts.decoding import Ambiguities, choose_senses
from kb.concepts.dictionary import ANY_PART, Dictionary, Member, Synset
from kb.concepts.inventory import form_concepts
from kb.concepts.learn import learn_potentials, untrained
from kb.concepts.lesk import with_signatures
from kb.concepts.lexicon import make_lexicon
from kb.concepts.occurrences import find_occurrences, find_phrases, key_tokens
from kb.language.analyzer import Analyzer
from kb.language.tokens import Tag, Tokens
from kb.progress import SILENT
from kb.settings import Method
from kb.util.workers import SERIAL

SPEECHES = 50, 400
SYNONYM_SHARES = 0.0, 0.1, 0.5
NOUNS = 200


def run(bench: Bench) -> None:
    texts = [each["text"] for each in records(bench.corpus("un-debates"))]
    rows = []
    for count in SPEECHES:
        tokens = Analyzer("en").analyze(texts[:: len(texts) // count])
        rows.append([f"{len(tokens.tag):,}", *(accuracy(tokens, share) for share in SYNONYM_SHARES)])
    header = ["Tokens", *(f"{share:.0%} synonyms" for share in SYNONYM_SHARES)]
    report("The MRF's accuracy on pseudo-words; chance is .50", header, rows)

    tokens = Analyzer("en").analyze(texts[:: len(texts) // SPEECHES[0]])
    row = [accuracy(tokens, SYNONYM_SHARES[-1], Method.DEFAULT, trained) for trained in (False, True)]
    report("The default, on the smaller text with most synonyms", ["No potentials", "Potentials"], [row])


def accuracy(
    tokens: Tokens, synonym_share: float, method: Method = Method.PAPER, trained: bool = True
) -> float:
    counts = Counter(tokens.lemmas[lemma] for lemma in tokens.lemma[tokens.tag == Tag.NOUN].tolist())
    nouns = [noun for noun, _ in counts.most_common(NOUNS)]
    made_up = {noun: f"pseudo{rank // 2}" for rank, noun in enumerate(nouns)}
    synsets = [
        Synset([Member(word, lemma, 0) for word in {lemma, made_up.get(lemma, lemma)}], ANY_PART, "", [])
        for lemma in tokens.lemmas
    ]
    inventory = form_concepts(Dictionary("pseudo-words", synsets=synsets), method)
    lexicon = with_signatures(make_lexicon(inventory), inventory, "en")
    keyed = key_tokens(tokens)
    original = find_occurrences(keyed, find_phrases(keyed, {}), lexicon)
    disguise = np.array([lexicon.rows[made_up.get(word, word)] for word in lexicon.words])[original.word]
    hidden = (disguise != original.word) & (np.random.default_rng(0).random(len(original)) >= synonym_share)
    found = replace(original, word=np.where(hidden, disguise, original.word))

    model = learn_potentials(found, lexicon, method, False, SERIAL, SILENT) if trained else untrained(lexicon)
    chosen = choose_senses(
        Ambiguities(0, found, model.lexicon, model.pairs, method, False), sense_order=False
    )
    concept = lexicon.senses["concept"]
    return float(np.mean((concept[chosen.sense] == concept[lexicon.bounds[original.word]])[hidden]))
