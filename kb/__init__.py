"""Learn a taxonomy of terms and their senses from documents, and keep it in Neo4j."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.base import KnowledgeBase
    from kb.corpus.document import Document
    from kb.corpus.options import ReadOptions
    from kb.errors import KbError
    from kb.graph.address import Address
    from kb.language.user_taggers import train_tagger
    from kb.progress import Progress
    from kb.queries.units import nominal_units
    from kb.review.records import Edit
    from kb.server.local import LocalServer
    from kb.text import Text

__all__ = [
    "Address",
    "Document",
    "Edit",
    "KbError",
    "KnowledgeBase",
    "LocalServer",
    "Progress",
    "ReadOptions",
    "Text",
    "nominal_units",
    "train_tagger",
]

# Imported on first use: worker processes and `kb --help` need neither the driver nor the tagger.
_MODULES = {
    "Address": "kb.graph.address",
    "Document": "kb.corpus.document",
    "Edit": "kb.review.records",
    "KbError": "kb.errors",
    "KnowledgeBase": "kb.base",
    "LocalServer": "kb.server.local",
    "train_tagger": "kb.language.user_taggers",
    "Progress": "kb.progress",
    "ReadOptions": "kb.corpus.options",
    "Text": "kb.text",
    "nominal_units": "kb.queries.units",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'kb' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
