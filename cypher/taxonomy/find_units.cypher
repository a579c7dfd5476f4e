// The units that have these names or forms, in lower case: each with its keys and its clusters.
UNWIND $keys AS key
CALL (key) {
  MATCH (unit:NominalUnit {part: $part, key: key}) USING INDEX SEEK unit:NominalUnit(part, key)
  RETURN unit
  UNION ALL
  MATCH (form:TermForm {part: $part, key: key})-[:FORM_OF]->(unit) USING INDEX SEEK form:TermForm(part, key)
  RETURN unit
}
WITH unit, collect(key) AS keys
RETURN collect([keys, [
  unit.number, unit.name, unit.frequency, unit.documentFrequency, unit.termhood,
  coalesce(unit.isName, false), coalesce(unit.homographs, []),
  unit.vector, unit.topicVector, unit.kindVector, coalesce(unit.senseShares, []), unit.senseVectors,
  [(unit)-[member:MEMBER_OF]->(cluster) | [member.membership, cluster.number, coalesce(member.sense, 0)]]
]]) AS units
