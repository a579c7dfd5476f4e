// The name and the forms of each of these units.
UNWIND $keys AS key
MATCH (unit:NominalUnit {part: $part, key: key}) USING INDEX SEEK unit:NominalUnit(part, key)
RETURN collect([unit.name, unit.forms]) AS forms
