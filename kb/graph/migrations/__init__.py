"""Bring a base or a dump of an earlier format to the present one.

A step changes a draft, so it is published whole or not at all. It may stage parts and use `Draft.edit`.
It may also set, outside the draft, properties that the earlier format ignores, if doing so twice is harmless.
"""

from kb.graph.draft import Draft
from kb.graph.manifest import FORMAT
from kb.graph.migrations import format_1
from kb.graph.snapshot import LEARNED_IN_FORMAT
from kb.graph.taxonomy_reader import TAXONOMY

_STEPS = {1: format_1.STEPS}
"""For each earlier format, the steps that lead from it to the next."""


def migrate(draft: Draft) -> None:
    manifest = draft.manifest
    if manifest.format == FORMAT:
        return
    learned_in = manifest.part(TAXONOMY).facts.get(LEARNED_IN_FORMAT, manifest.format)
    for version in range(manifest.format, FORMAT):
        for step in _STEPS[version]:
            step(draft)
    manifest.format = FORMAT
    manifest.part(TAXONOMY).facts[LEARNED_IN_FORMAT] = learned_in
