"""What a base holds, as JSON, asked in ways that every release since 0.1 has."""

import json

_QUERIES = {
    "documents": "(d:CorpusDocument {kb: $kb}) RETURN d.id, d.title, d.source, d.text, d.fields",
    "terms": "(u:NominalUnit {kb: $kb}) RETURN u.name, u.frequency, u.forms, u.accepted",
    "forms": "(f {kb: $kb})-[:FORM_OF]->(u) RETURN f.key, u.name",
    "members": "(u {kb: $kb})-[:MEMBER_OF]->(c) RETURN u.name, c.id",
    "neighbours": "(u {kb: $kb})-[:SIMILAR_TO]->(v) RETURN u.name, count(v)",
    "tree": "(n:HierarchyNode {kb: $kb}) RETURN n.id, round(n.probability, 6), n.accepted, n.depth, n.level",
    "parents": "(n {kb: $kb})-[r:CHILD_OF|SUBTOPIC_OF]->(p) RETURN n.id, type(r), p.id",
    "labels": "(n:HierarchyNode {kb: $kb}) RETURN n.id, n.name",
    "senses": "(u {kb: $kb})-[:HAS_SENSE]->(s) WHERE u.name <> 'Jurors' RETURN u.name, s.id",
    "chain members": "(c {kb: $kb})-[:HAS_MEMBER]->(u) RETURN c.rank, u.name",
}


def answers(base):
    info = base.info()
    (manifest,) = base.cypher("MATCH (base:KbBase {name: $kb}) RETURN base.manifest AS text")
    settings = json.loads(manifest["text"])["settings"]
    found = {
        name: sorted((list(row.values()) for row in base.cypher(f"MATCH {query}")), key=str)
        for name, query in _QUERIES.items()
    }
    found |= {
        "counts": [info.documents, info.added, info.removed, info.units, info.clusters, info.learned_at],
        "settings": [
            settings[name] for name in ("language", "method", "linkage", "stop_terms", "keep_terms")
        ],
        "decisions": [[each.kind, each.id, each.decision, each.value] for each in base.decisions()],
        "chains": [[(m.term, m.mentions) for m in each.members] for each in base.saved_chains()["article"]],
        "dictionary": [each.id for word in ("attorney", "vessel") for each in base.concepts(word)],
        "tagger": [unit.term for unit in base.units("The quickly crossed the river.")],
        "search": [
            base.search("zeppelin").hits[0].id,
            base.search("the vessel", over="concepts").hits[0].id[:5],
        ],
    }
    return json.loads(json.dumps(found))
