"""Give a base a dictionary, and learn its concepts, their potentials and the search index over them."""

from collections.abc import Sequence

import numpy as np

from kb.changes.index import learn_concept_index
from kb.concepts.dictionary import Dictionary
from kb.concepts.inventory import form_concepts
from kb.concepts.learn import learn_potentials, read_corpus, untrained
from kb.concepts.lesk import with_signatures
from kb.concepts.lexicon import make_lexicon
from kb.concepts.occurrences import phrase_table
from kb.concepts.records import DictionarySummary
from kb.graph.concept_nodes import ConceptNodes, senses_to_show
from kb.graph.draft import Draft
from kb.graph.sense_model import (
    DICTIONARY,
    SENSES,
    stage_dictionary,
    stored_dictionary,
    write_entries,
    write_model,
)
from kb.graph.taxonomy_reader import TAXONOMY
from kb.language.folding import fold
from kb.language.shard import Shard
from kb.progress import Progress
from kb.settings import Method
from kb.util.workers import Workers


def attach_dictionary(
    draft: Draft,
    dictionary: Dictionary,
    shards: Sequence[Shard],
    syntactic: bool,
    workers: Workers,
    progress: Progress,
    mrf: bool = False,
) -> None:
    """Store the dictionary in place of any earlier one, and train on the shards."""
    stage_dictionary(draft, dictionary, syntactic, mrf)
    _learn(draft, dictionary, shards, workers, progress)


def relearn_senses(draft: Draft, shards: Sequence[Shard], workers: Workers, progress: Progress) -> None:
    """Learn again from the stored dictionary, if there is one."""
    if part := draft.manifest.find(DICTIONARY):
        _learn(draft, stored_dictionary(draft.snapshot(), part), shards, workers, progress)


def link_senses(draft: Draft) -> None:
    """Join the units to their senses. Call it once, after staging either anew."""
    if senses := draft.manifest.find(SENSES):
        draft.wait()
        draft.write("concepts/link_units", taxonomy=draft.manifest.part(TAXONOMY).id, senses=senses.id)


def _learn(
    draft: Draft, dictionary: Dictionary, shards: Sequence[Shard], workers: Workers, progress: Progress
) -> None:
    """Form the concepts, train the MRF and index the documents. Neo4j writes the nodes during training."""
    manifest, given = draft.manifest, draft.manifest.part(DICTIONARY)
    method, syntactic = manifest.settings.method, given.facts["syntactic"]
    with progress.stage("Forming concepts"):
        inventory = form_concepts(dictionary, method)
        phrases, lexicon = phrase_table(inventory, manifest.language), make_lexicon(inventory)
    # Beside definitions the MRF's potentials add nothing: see docs/papers.md.
    mrf = method is Method.PAPER or syntactic or given.facts.get("mrf") or not any(inventory.glosses)
    with progress.stage("Finding the dictionary's words"):
        passages, frequency = read_corpus((shard.tokens for shard in shards), phrases, lexicon)
    if not len(passages):
        progress.note(
            f"No document has a word of {dictionary.source}, so the dictionary alone will choose senses."
        )

    names = draft.snapshot().read("taxonomy/read_names", part=manifest.part(TAXONOMY).id)[0][0]
    writer = draft.replace_part(
        SENSES, words=len(inventory.words), concepts=inventory.concepts, syntactic=syntactic, mrf=mrf
    )
    nodes = ConceptNodes(writer, inventory, senses_to_show(inventory, frequency, set(map(fold, names))))
    draft.in_background(nodes.write)
    draft.in_background(lambda: write_entries(writer, inventory, phrases))
    with progress.stage("Reading the definitions"):
        lexicon = with_signatures(lexicon, inventory, manifest.language)
    if mrf:
        model = learn_potentials(passages, lexicon, method, syntactic, workers, progress)
    else:
        model = untrained(lexicon)
    with progress.stage("Storing the concepts"):
        draft.in_background(lambda: nodes.write_potentials(model.pairs))
        write_model(writer, model.lexicon, model.pairs)
        link_senses(draft)

    summary = DictionarySummary(
        dictionary.source,
        len(inventory.words),
        len(inventory.ids),
        inventory.concepts,
        int(np.diff(inventory.member_bounds).max()),
        syntactic,
        model.occurrences,
        int(model.pairs.nnz + np.count_nonzero(model.pairs.diagonal())) // 2,
        model.objective[-1] if model.objective else None,
    )
    given.facts["summary"] = summary._asdict()
    learn_concept_index(draft, shards, workers, progress)
