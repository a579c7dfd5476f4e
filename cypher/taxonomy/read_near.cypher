// The near clusters of the units with these keys, as [unit's number, clusters' numbers, memberships].
UNWIND $keys AS key
MATCH (unit:NominalUnit {part: $part, key: key}) USING INDEX SEEK unit:NominalUnit(part, key)
RETURN collect([unit.number, coalesce(unit.nearClusters, []), coalesce(unit.nearMemberships, [])]) AS units
