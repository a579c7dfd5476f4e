// The pole that each cluster of a word grew from, and the terms that joined it later.
// PoBOC first finds poles, which are cliques of mutual neighbours, and then assigns every term to some.
MATCH (base:KbBase {name: $kb})
MATCH (word:NominalUnit|TermForm {part: base.taxonomy, key: toLower(toString($word))})
USING INDEX word:NominalUnit(part, key) USING INDEX word:TermForm(part, key)
MATCH (word)-[:FORM_OF*0..1]->(:NominalUnit)-[own:MEMBER_OF]->(sense)
WITH own, sense, COLLECT {
  MATCH (unit)-[:IN_POLE]->()-[:SEEDS]->(sense) RETURN unit.name ORDER BY unit.number
} AS pole
RETURN sense.id AS cluster, sense.name AS label, pole,
  COLLECT {
    MATCH (unit)-[member:MEMBER_OF]->(sense) WHERE NOT unit.name IN pole
    RETURN unit.name ORDER BY member.membership DESC, unit.number
  } AS joined
ORDER BY own.membership DESC, sense.number
