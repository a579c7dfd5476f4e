// The ids of the learned units that have these names or forms, in lower case.
UNWIND $keys AS key
MATCH (spelling:NominalUnit|TermForm {part: $part, key: key})
USING INDEX SEEK spelling:NominalUnit(part, key) USING INDEX SEEK spelling:TermForm(part, key)
MATCH (spelling)-[:FORM_OF*0..1]->(unit) WHERE unit.id IS NOT NULL AND unit.made IS NULL
RETURN collect([key, unit.id]) AS owners
