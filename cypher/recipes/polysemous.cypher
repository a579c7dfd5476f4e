// The terms that have several senses, those with the most first.
MATCH (base:KbBase {name: $kb})
MATCH (unit:NominalUnit {part: base.taxonomy}) USING INDEX unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL AND coalesce(size(unit.senseShares), COUNT { (unit)-[:MEMBER_OF]->() }) > 1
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
ORDER BY sense
WITH unit, collect(label) AS senses
RETURN unit.name AS term, unit.frequency AS frequency, senses
ORDER BY size(senses) DESC, frequency DESC, term
