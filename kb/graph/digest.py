"""What a reader of texts must know of a base's terms before it asks for any: about four bytes a term."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import compress
from zlib import crc32

import numpy as np

from kb.graph.decisions import read_review
from kb.graph.draft import Draft, PartWriter
from kb.graph.packed import read_blob, replace_blob, write_blob
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY
from kb.language.folding import fold
from kb.review.records import Verb
from kb.terms.vocabulary import Form
from kb.util.arrays import Ints
from kb.util.numbering import find

_DIGEST = "digest"


@dataclass(frozen=True)
class Digest:
    hashes: Ints
    """Of every name and form, folded. Sorted."""
    long_forms: tuple[str, ...]
    """Those of acronyms, and a reviewer's names. No pattern need propose these, so texts are searched."""

    def likely(self, keys: Collection[str]) -> list[str]:
        """Return the keys that are worth looking up. Most of a text's word sequences are no term."""
        return list(compress(keys, (find(self.hashes, _hashes(keys)) >= 0).tolist()))


def write_digest(writer: PartWriter, names: list[str], units: list[list[Form]]) -> None:
    keys = map(fold, [*names, *(form.text for forms in units for form in forms)])
    defined = (forms for forms in units if any(form.kind == "acronym" for form in forms))
    long_forms = [form.text for forms in defined for form in forms if " " in form.text]
    write_blob(writer, _DIGEST, [np.unique(_hashes(keys)), long_forms])


def read_digest(snapshot: Snapshot) -> Digest:
    """Return the digest as it was learned, with the names that decisions have given."""
    part = snapshot.manifest.part(TAXONOMY)

    def load() -> Digest:
        hashes, long_forms = read_blob(snapshot, part, _DIGEST)
        given = [
            each.value or each.id
            for each in read_review(snapshot).decisions
            if each.kind == "term" and each.decision in (Verb.LABEL, Verb.ADD) and not each.lapsed
        ]
        return Digest(
            np.union1d(hashes, _hashes(map(fold, given))), (*long_forms, *(n for n in given if " " in n))
        )

    return snapshot.cached(part, "reviewed digest", load)


def forget_long_forms(draft: Draft, writer: PartWriter, keys: Collection[str]) -> None:
    hashes, long_forms = read_blob(draft.snapshot(), writer.part, _DIGEST)
    if (kept := [text for text in long_forms if fold(text) not in keys]) != long_forms:
        replace_blob(writer, _DIGEST, [hashes, kept])


def _hashes(keys: Iterable[str]) -> Ints:
    return np.fromiter(map(crc32, map(str.encode, keys)), np.uint32)
