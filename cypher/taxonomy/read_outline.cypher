// The outline from one node down, to a depth, or only the way from the root to some clusters.
CALL () {
  MATCH (top:HierarchyNode {part: $part, id: $top}) USING INDEX SEEK top:HierarchyNode(part, id)
  WITH top, top.level + $depth AS deepest
  MATCH (top) (()<-[:SUBTOPIC_OF]-(below) WHERE below.level <= deepest)* (node)
  RETURN node
  UNION
  UNWIND $clusters AS number
  MATCH (cluster:HierarchyNode {part: $part, number: number}) USING INDEX SEEK cluster:HierarchyNode(part, number)
  MATCH (cluster)-[:SUBTOPIC_OF*0..]->(node)
  RETURN node
}
WITH node WHERE node.level IS NOT NULL
OPTIONAL MATCH (node)-[:SUBTOPIC_OF]->(parent)
WITH node, parent ORDER BY node.probability DESC, node.number
RETURN collect([
  node.id, node.name, parent.id, node.level, node.probability, COUNT { (node)<-[:SUBTOPIC_OF]-() },
  COLLECT { MATCH (unit)-[member:MEMBER_OF]->(node) RETURN unit.name ORDER BY member.membership DESC, unit.number },
  node.accepted IS NOT NULL
]) AS nodes
