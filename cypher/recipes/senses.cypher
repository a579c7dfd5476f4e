// The senses of a word, the commonest first, each with the members of its strongest cluster.
// With the paper's method there are no shares, and each cluster is a sense.
// $word is a term or one of its forms, in any case.
MATCH (base:KbBase {name: $kb})
MATCH (word:NominalUnit|TermForm {part: base.taxonomy, key: toLower(toString($word))})
USING INDEX word:NominalUnit(part, key) USING INDEX word:TermForm(part, key)
MATCH (word)-[:FORM_OF*0..1]->(unit:NominalUnit)
WITH unit, COLLECT {
  MATCH (unit)-[own:MEMBER_OF]->(cluster)
  RETURN {cluster: cluster, membership: own.membership, sense: coalesce(own.sense, 0)}
  ORDER BY own.membership DESC, cluster.number
} AS links
UNWIND range(0, coalesce(size(unit.senseShares), size(links)) - 1) AS sense
WITH unit, sense,
  CASE WHEN unit.senseShares IS NULL THEN [links[sense]] ELSE [link IN links WHERE link.sense = sense] END AS own,
  COLLECT {
    MATCH (unit)-[link:HAS_COLLOCATE {sense: sense}]->(other) RETURN other.name ORDER BY link.rank
  } AS collocates
WITH *, own[0].cluster AS first
WITH *, coalesce(reduce(text = collocates[0], name IN collocates[1..] | text + ', ' + name), first.name, unit.name) AS label
RETURN sense, label, unit.senseShares[sense] AS share, [link IN own | link.cluster.id] AS clusters,
  first.id AS cluster, coalesce(own[0].membership, 0.0) AS membership,
  COLLECT {
    MATCH (other)-[member:MEMBER_OF]->(first)
    RETURN other.name ORDER BY member.membership DESC, other.number
  } AS members
ORDER BY sense
