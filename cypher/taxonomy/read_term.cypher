// All that is shown of one unit.
MATCH (unit:NominalUnit {part: $part, key: $key}) USING INDEX SEEK unit:NominalUnit(part, key)
RETURN unit.forms AS forms, unit.examples AS examples, unit.accepted IS NOT NULL AS accepted,
  COLLECT {
    MATCH (unit)-[own:MEMBER_OF]->(cluster)
    RETURN [cluster.id, cluster.name, own.membership, COLLECT {
      MATCH (other)-[member:MEMBER_OF]->(cluster)
      RETURN other.name ORDER BY member.membership DESC, other.number
    }, cluster.accepted IS NOT NULL, coalesce(own.sense, 0)]
    ORDER BY own.membership DESC, cluster.number
  } AS clusters,
  COLLECT {
    MATCH (unit)-[link:HAS_COLLOCATE]->(other) RETURN [link.sense, other.name] ORDER BY link.rank
  } AS collocates,
  COLLECT {
    MATCH (unit)-[similar:SIMILAR_TO]->(other)
    RETURN [other.name, similar.score] ORDER BY similar.score DESC, other.number
  } AS neighbors,
  COLLECT {
    MATCH (unit)-[link:IS_A]->(other) WHERE other.part = $part
    RETURN [other.name, link.score, link.origin, coalesce(link.evidence, [])] ORDER BY link.score DESC, other.number
  } AS broader,
  COLLECT {
    MATCH (unit)<-[link:IS_A]-(other) WHERE other.part = $part
    RETURN [other.name, link.score, link.origin, coalesce(link.evidence, [])] ORDER BY link.score DESC, other.number
    LIMIT $most
  } AS narrower,
  COUNT { (unit)<-[:IS_A]-(other) WHERE other.part = $part } AS narrowerCount,
  unit.definition AS definition, coalesce(unit.definitions, []) AS definitions
