// The surest is-a links.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL
MATCH (unit)-[link:IS_A]->(broader) WHERE broader.part = $part
WITH unit, link, broader ORDER BY link.score DESC, unit.number, broader.number LIMIT $top
RETURN collect([unit.name, broader.name, link.score, link.origin, coalesce(link.evidence, [])]) AS links
