// Replace documents' main terms, from [part, number, [place in $targets, ...], [weight, ...]]. Targets are units' keys.
WITH COLLECT {
  UNWIND $targets AS key
  OPTIONAL MATCH (unit:NominalUnit {part: $part, key: key}) USING INDEX SEEK unit:NominalUnit(part, key)
  RETURN unit
} AS units
UNWIND $rows AS row
MATCH (d:CorpusDocument {part: row[0], number: row[1]}) USING INDEX SEEK d:CorpusDocument(part, number)
CALL (d) {
  MATCH (d)-[old:MENTIONS|KB_HIDDEN]->(unit)
  WHERE unit.part = $part AND coalesce(old.hiddenType, 'MENTIONS') = 'MENTIONS'
  DELETE old
}
UNWIND range(0, size(row[2]) - 1) AS i
WITH d, units[row[2][i]] AS unit, row[3][i] AS weight
CREATE (d)-[:MENTIONS {weight: weight}]->(unit)
