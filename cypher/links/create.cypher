// Link nodes, from [element id, [[place in $units, weight], ...], [[place in $clusters, weight], ...]].
// Each unit and cluster is looked up once.
WITH
  COLLECT {
    UNWIND $units AS key
    OPTIONAL MATCH (unit:NominalUnit {part: $part, key: key}) USING INDEX SEEK unit:NominalUnit(part, key)
    RETURN unit
  } AS units,
  COLLECT {
    UNWIND $clusters AS id
    OPTIONAL MATCH (cluster:HierarchyNode {part: $part, id: id}) USING INDEX SEEK cluster:HierarchyNode(part, id)
    RETURN cluster
  } AS clusters
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
FOREACH (link IN row[1] | FOREACH (unit IN units[link[0]..link[0] + 1] |
  CREATE (node)-[:MENTIONS {kb: $name, weight: link[1]}]->(unit)))
FOREACH (link IN row[2] | FOREACH (cluster IN clusters[link[0]..link[0] + 1] |
  CREATE (node)-[:ABOUT {kb: $name, weight: link[1]}]->(cluster)))
