// Give units their other forms, as [element id, key, text], but for those that already find a unit.
UNWIND $rows AS row
MATCH (unit) WHERE elementId(unit) = row[0]
OPTIONAL MATCH (taken:NominalUnit|TermForm {part: $part, key: row[1]})
USING INDEX SEEK taken:NominalUnit(part, key) USING INDEX SEEK taken:TermForm(part, key)
WITH unit, row WHERE taken IS NULL
CREATE (:KbNode:TermForm {part: $part, kb: unit.kb, key: row[1], name: row[2]})-[:FORM_OF]->(unit)
RETURN count(*) AS created
