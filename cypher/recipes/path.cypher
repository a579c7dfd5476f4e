// The way from the root to each cluster of a word.
// SUBTOPIC_OF is the outline. With CHILD_OF in its place, this gives every node of the full tree.
MATCH (base:KbBase {name: $kb})
MATCH (word:NominalUnit|TermForm {part: base.taxonomy, key: toLower(toString($word))})
USING INDEX word:NominalUnit(part, key) USING INDEX word:TermForm(part, key)
MATCH (word)-[:FORM_OF*0..1]->(:NominalUnit)-[own:MEMBER_OF]->(sense)
MATCH way = (sense)-[:SUBTOPIC_OF*0..]->(root) WHERE root.depth = 0
RETURN sense.id AS cluster, [node IN reverse(nodes(way)) | node.name] AS path
ORDER BY own.membership DESC, sense.number
