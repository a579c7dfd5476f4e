// The surest is-a links that lead to one unit, at any depth.
MATCH (top:NominalUnit {part: $part, key: $key}) USING INDEX SEEK top:NominalUnit(part, key)
MATCH (top)<-[:IS_A*0..]-(broader)
WITH DISTINCT broader
MATCH (unit)-[link:IS_A]->(broader) WHERE unit.part = $part
WITH unit, link, broader ORDER BY link.score DESC, unit.number, broader.number LIMIT $top
RETURN collect([unit.name, broader.name, link.score, link.origin, coalesce(link.evidence, [])]) AS links
