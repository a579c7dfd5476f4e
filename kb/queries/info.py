"""What a base holds."""

from kb.errors import FormatError
from kb.graph.connection import Graph
from kb.graph.decisions import REVIEW
from kb.graph.saved_chains import CHAINS
from kb.graph.snapshot import Snapshot, base_names, read_manifest
from kb.graph.taxonomy_reader import TAXONOMY
from kb.progress import Progress
from kb.queries.fields import describe_fields
from kb.queries.records import Info


def describe_base(snapshot: Snapshot, with_fields: bool = True) -> Info:
    manifest = snapshot.manifest
    facts = manifest.part(TAXONOMY).facts
    dictionary = manifest.find("dictionary")
    return Info(
        name=manifest.name,
        language=manifest.language,
        method=manifest.settings.method.value,
        linkage=manifest.settings.linkage.value,
        encoder=manifest.settings.encoder,
        documents=manifest.documents,
        units=facts["units"],
        clusters=facts["clusters"],
        hierarchy_nodes=facts["nodes"],
        height=facts["height"],
        learned_at=manifest.learned_at,
        added=manifest.added,
        removed=len(manifest.removed),
        dictionary=dictionary.facts.get("summary") if dictionary else None,
        saved_chains=sum(part.facts["chains"] for part in manifest.all(CHAINS)),
        decisions=sum(part.facts["decisions"] for part in manifest.all(REVIEW)),
        revision=manifest.revision,
        fields=describe_fields(snapshot) if with_fields else None,
    )


def describe_bases(graph: Graph, progress: Progress) -> list[Info]:
    """Describe every base, and name those that this release cannot read."""
    infos = []
    for name in base_names(graph):
        try:
            if manifest := read_manifest(graph, name):
                infos.append(describe_base(Snapshot(graph, manifest), with_fields=False))
        except FormatError as error:
            progress.note(str(error))
    return infos
