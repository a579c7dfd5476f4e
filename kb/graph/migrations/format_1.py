"""From format 1, which kb 0.1 wrote, to format 2."""

from collections.abc import Callable

from kb.graph.draft import Draft

STEPS: list[Callable[[Draft], None]] = []
