// Every is-a link, by the ids of its terms.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, id)
WHERE unit.id IS NOT NULL
MATCH (unit)-[link:IS_A]->(broader) WHERE broader.part = $part
RETURN collect([unit.id, broader.id, link.score, link.origin]) AS links
