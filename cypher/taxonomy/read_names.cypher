// Every unit's name, the most frequent first, to suggest one for a word that is not known.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL
WITH unit ORDER BY unit.number
RETURN collect(unit.name) AS names
