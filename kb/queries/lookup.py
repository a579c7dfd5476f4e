"""Find the units that typed words stand for."""

from collections.abc import Collection

from kb.errors import NotFoundError, quoted
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, StoredUnit, find_units
from kb.language.folding import fold
from kb.util.batches import storable

_SUGGESTIONS = 5
_LEAST_RESEMBLANCE = 72


def look_up(snapshot: Snapshot, words: Collection[str]) -> dict[str, StoredUnit]:
    """Return the unit of each word that has one: by a form that was seen, or else by its lemma."""
    keys = {word: fold(storable(word)) for word in words}
    units = find_units(snapshot, set(keys.values()))
    found = {word: units[key] for word, key in keys.items() if key in units}
    if len(found) < len(keys):
        from kb.terms.matching import lookup_keys

        language = snapshot.manifest.language
        further = {word: lookup_keys(key, language) for word, key in keys.items() if word not in found}
        units = find_units(snapshot, {key for tried in further.values() for key in tried})
        found |= {word: units[key] for word, tried in further.items() for key in tried[::-1] if key in units}
    return found


def require(snapshot: Snapshot, *words: str) -> list[StoredUnit]:
    """Return each word's unit, or fail with suggestions."""
    found = look_up(snapshot, words)
    for word in words:
        if word not in found:
            close = _suggestions(snapshot, word)
            advice = f"Did you mean: {', '.join(close)}?" if close else "See its terms with `terms()`."
            raise NotFoundError(f'{quoted(word)} is not a term of "{snapshot.manifest.name}". {advice}')
    return [found[word] for word in words]


def _suggestions(snapshot: Snapshot, word: str) -> list[str]:
    from rapidfuzz import fuzz, process

    part = snapshot.manifest.part(TAXONOMY)
    names: dict[str, str] = snapshot.cached(
        part,
        "names",
        lambda: {name: fold(name) for name in snapshot.read("taxonomy/read_names", part=part.id)[0][0]},
    )
    key = fold(word)
    holding = [name for name, folded in names.items() if f" {key} " in f" {folded} "]
    alike = process.extract(key, names, scorer=fuzz.ratio, score_cutoff=_LEAST_RESEMBLANCE)
    return list(dict.fromkeys(holding[:2] + [name for _, _, name in alike]))[:_SUGGESTIONS]
