// Some clusters and all that is above them, each node once.
UNWIND $clusters AS number
MATCH (cluster:HierarchyNode {part: $part, number: number}) USING INDEX cluster:HierarchyNode(part, number)
MATCH (cluster)-[:CHILD_OF*0..]->(node)
WITH DISTINCT node
OPTIONAL MATCH (node)-[:CHILD_OF]->(parent)
OPTIONAL MATCH (node)-[:SUBTOPIC_OF]->(broader)
RETURN collect([
  node.number, parent.number, node.probability, node.depth, node.id, node.name, node.centre, broader.number
]) AS nodes
