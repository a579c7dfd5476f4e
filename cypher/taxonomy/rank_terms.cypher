// The most characteristic units whose keys begin with a prefix.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key STARTS WITH $prefix
WITH unit ORDER BY unit.termhood DESC, unit.number LIMIT $top
RETURN collect([unit.name, unit.frequency, unit.termhood, unit.accepted IS NOT NULL, coalesce(unit.isName, false)]) AS terms
