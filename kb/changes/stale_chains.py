"""Saved chains last only as long as the text that they were found in."""

from collections.abc import Sequence

from kb.chains.records import Chain
from kb.changes.spool import Spool
from kb.graph.documents import fetch_in_order, find_numbers
from kb.graph.draft import Draft
from kb.graph.saved_chains import CHAINS, chains_of, forget_chains, read_chains, save_chains
from kb.language.folding import fold

_LETTERS_COMPARED = 3


def drop_chains_of_other_texts(draft: Draft, spool: Spool) -> None:
    """Drop the chains that were saved under a new document's id, unless they were found in its text."""
    if not draft.manifest.all(CHAINS):
        return
    saved = chains_of(draft.snapshot(), [each.id for batch in spool.batches for each in batch.documents])
    documents = (each for batch in spool.batches for each in batch.documents if each.id in saved)
    forget_chains(draft, [each.id for each in documents if not _are_found_in(saved[each.id], each.text)])


def keep_chains_of_kept_texts(draft: Draft, spool: Spool) -> None:
    """Before the spool replaces all documents, drop the chains of those that it lacks or changes.

    A file that has another id now takes its chains along.
    """
    if not draft.manifest.all(CHAINS):
        return
    snapshot = draft.snapshot()
    saved = read_chains(snapshot, snapshot.manifest.all(CHAINS))
    stored = fetch_in_order(snapshot, find_numbers(snapshot, saved).values())
    old_texts = {document.id: hash(document.text) for _, document in stored}
    old_ids = {text: id_ for id_, text in old_texts.items()}
    wanted: dict[str, Sequence[Chain]] = {id_: () if id_ in old_texts else own for id_, own in saved.items()}
    for document in (each for batch in spool.batches for each in batch.documents):
        id_, text = document.id, hash(document.text)
        if old_texts.get(id_) == text:
            wanted[id_] = saved[id_]
        elif document.origin and text in old_ids:
            wanted[id_] = saved[old_ids[text]]
        elif wanted.get(id_) and not _are_found_in(saved[id_], document.text):
            wanted[id_] = ()
    save_chains(draft, {id_: own for id_, own in wanted.items() if own is not saved.get(id_)})


def _are_found_in(chains: Sequence[Chain], text: str) -> bool:
    """Tell whether most mentions spell their term in this text. Chains are saved without their own text.

    Not all do even in the right text: a term may be a long form or an irregular lemma.
    """
    spelled = [
        fold(text[start:end]).startswith(fold(member.term)[:_LETTERS_COMPARED])
        for chain in chains
        for member in chain.members
        for start, end in member.mentions
    ]
    return 2 * sum(spelled) >= len(spelled)
