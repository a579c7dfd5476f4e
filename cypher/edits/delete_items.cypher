// Delete hidden items for good, with a cluster's pole. A pole is renamed, since its name lists its units.
UNWIND $elements AS element
MATCH (item) WHERE elementId(item) = element
CALL (item) {
  MATCH (item)-[:KB_HIDDEN {hiddenType: 'IN_POLE'}]->(pole)
  SET pole.name = coalesce(head(COLLECT {
    MATCH (pole)<-[:IN_POLE]-(unit) RETURN unit.name ORDER BY unit.number
  }), 'no terms')
}
UNWIND [item] + [(item)<-[:KB_HIDDEN {hiddenType: 'SEEDS'}]-(pole) | pole] AS node
OPTIONAL MATCH (node)-[link]-(other) WHERE other.part = $part
WITH collect(DISTINCT node) AS nodes, count(DISTINCT link) AS links
FOREACH (node IN nodes | DETACH DELETE node)
RETURN size(nodes) AS nodes, links
