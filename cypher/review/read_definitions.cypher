// The sentences that define each unit, the best first, as document number, start and end, one after another.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, id)
WHERE unit.id IS NOT NULL AND unit.definitions IS NOT NULL
RETURN collect([unit.id, unit.definitions]) AS definitions
