"""What a reader of texts must know of a base's terms before it asks for any: about four bytes a term."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import compress
from zlib import crc32

import numpy as np

from kb.graph.draft import PartWriter
from kb.graph.packed import read_blob, write_blob
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY
from kb.language.folding import fold
from kb.terms.vocabulary import Form
from kb.util.arrays import Ints
from kb.util.numbering import find

_DIGEST = "digest"


@dataclass(frozen=True)
class Digest:
    hashes: Ints
    """Of every name and form, folded. Sorted."""
    long_forms: tuple[str, ...]
    """Those of the acronyms. Texts are searched for these, since no pattern would propose them."""

    def likely(self, keys: Collection[str]) -> list[str]:
        """Return the keys that are worth looking up. Most of a text's word sequences are no term."""
        return list(compress(keys, (find(self.hashes, _hashes(keys)) >= 0).tolist()))


def write_digest(writer: PartWriter, names: list[str], units: list[list[Form]]) -> None:
    keys = map(fold, [*names, *(form.text for forms in units for form in forms)])
    # A merge hides which forms were acronyms, so the forms of merged terms are stored too.
    defined = (forms for forms in units if any(form.kind in ("acronym", "merged") for form in forms))
    long_forms = [form.text for forms in defined for form in forms if " " in form.text]
    write_blob(writer, _DIGEST, [np.unique(_hashes(keys)), long_forms])


def read_digest(snapshot: Snapshot) -> Digest:
    hashes, long_forms = read_blob(snapshot, snapshot.manifest.part(TAXONOMY), _DIGEST)
    return Digest(hashes, tuple(long_forms))


def _hashes(keys: Iterable[str]) -> Ints:
    return np.fromiter(map(crc32, map(str.encode, keys)), np.uint32)
