"""Concepts: how large they grow in LibreOffice's thesauri, and how many common words keep a synonym.

A word is common if the language's corpus has it at least 20 times. The thesauri are Debian's mythes-*.
"""

from collections import Counter
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.harness import Bench, records, report
from kb.concepts.formats.read import read_dictionary
from kb.concepts.inventory import form_concepts
from kb.language.analyzer import Analyzer
from kb.settings import Method

MYTHES = Path("/usr/share/mythes")
CORPORA = {"en_US": "bbc", "fr_FR": "fr-orangesum", "de_DE": "de-10kgnad-test", "pt_PT": "pt-news"}
THESAURI = [*CORPORA, "es_ES", "ru_RU"]
COMMON = 20


def run(bench: Bench) -> None:
    """In a language with no corpus, all words count. Concepts do not depend on a base, so none is built."""
    rows = []
    for name in bench.wanted(THESAURI):
        dictionary = read_dictionary(MYTHES / f"th_{name}_v2.dat")
        words = {
            entry.word.lower()
            for entry in dictionary.entries
            if any(synonym.lower() != entry.word.lower() for synonym in entry.synonyms)
        }
        if name in CORPORA:
            words &= common_words(bench.corpus(CORPORA[name]), name[:2])
        for method in Method:
            inventory = form_concepts(dictionary, method)
            sharing = {
                word.lower() for members in inventory.member_words if len(members) > 1 for word in members
            }
            largest = int(np.diff(inventory.member_bounds).max())
            share = fmean(word in sharing for word in words)
            rows.append([name, method, len(inventory.ids), inventory.concepts, largest, len(words), share])
    header = ["Thesaurus", "Method", "Senses", "Concepts", "Largest", "Common words", "That share a concept"]
    report("Concepts", header, rows)


def common_words(corpus: Path, language: str) -> set[str]:
    tokens = Analyzer(language).analyze([record["text"] for record in records(corpus)])
    return {
        tokens.lemmas[lemma] for lemma, count in Counter(tokens.lemma.tolist()).items() if count >= COMMON
    }
