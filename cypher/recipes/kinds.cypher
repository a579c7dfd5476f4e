// All kinds of a word, at any depth, the surest first. A path's score is the product of its links'.
MATCH (base:KbBase {name: $kb})
MATCH (word:NominalUnit|TermForm {part: base.taxonomy, key: toLower(toString($word))})
USING INDEX word:NominalUnit(part, key) USING INDEX word:TermForm(part, key)
MATCH (word)-[:FORM_OF*0..1]->(top:NominalUnit)
MATCH path = (kind:NominalUnit)-[links:IS_A*]->(top)
WITH kind, path, reduce(score = 1.0, link IN links | score * link.score) AS score
ORDER BY score DESC, length(path)
WITH kind, max(score) AS score, collect([step IN nodes(path)[1..] | step.name])[0] AS via
RETURN kind.name AS term, round(score, 3) AS score, via
ORDER BY score DESC, kind.number
