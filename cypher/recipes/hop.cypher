// One hop of retrieval, after kb link: nodes that lack a word, and share a term with those that mention it.
// A term that few nodes mention is a stronger link.
MATCH (base:KbBase {name: $kb})
MATCH (word:NominalUnit|TermForm {part: base.taxonomy, key: toLower(toString($word))})
USING INDEX word:NominalUnit(part, key) USING INDEX word:TermForm(part, key)
MATCH (word)-[:FORM_OF*0..1]->(asked:NominalUnit)<-[first:MENTIONS {kb: $kb}]-(source)-[:MENTIONS {kb: $kb}]->(bridge)
WITH asked, source, bridge, first.weight / COUNT { (bridge)<-[:MENTIONS]-() } AS strength
MATCH (bridge)<-[second:MENTIONS {kb: $kb}]-(target)
WHERE NOT (target)-[:MENTIONS]->(asked)
WITH target, source, bridge, strength * second.weight AS score
ORDER BY score DESC, bridge.name
WITH target, sum(score) AS score, head(collect([source, bridge])) AS best
RETURN coalesce(target.id, elementId(target)) AS node, round(score, 6) AS score, best[1].name AS via,
  coalesce(best[0].id, elementId(best[0])) AS source
ORDER BY score DESC, node
LIMIT 20
