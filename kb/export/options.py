"""The formats that a base can be exported in, and their options."""

from dataclasses import dataclass
from enum import StrEnum

from kb.errors import InputError
from kb.settings import require_positive


class ExportFormat(StrEnum):
    SKOS = "skos"
    GRAPHML = "graphml"
    SOLR = "solr"
    CSV = "csv"


@dataclass(frozen=True)
class ExportOptions:
    format: ExportFormat
    base_uri: str | None = None
    accepted: bool = False
    max_rules: int | None = None

    def __post_init__(self) -> None:
        if self.format is not ExportFormat.SKOS and (self.base_uri is not None or self.accepted):
            raise InputError(f"`base_uri=URI` and `accepted=True` are for skos, not {self.format}.")
        if self.format is not ExportFormat.SOLR and self.max_rules is not None:
            raise InputError(f"`max_rules=N` is for solr, not {self.format}.")
        require_positive(max_rules=self.max_rules)
