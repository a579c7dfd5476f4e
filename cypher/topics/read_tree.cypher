// The whole tree: each node with its parent in it and in the outline, and what a cluster is compared by.
MATCH (node:HierarchyNode {part: $part}) USING INDEX SEEK node:HierarchyNode(part, number)
WHERE node.number IS NOT NULL
OPTIONAL MATCH (node)-[:CHILD_OF]->(parent)
OPTIONAL MATCH (node)-[:SUBTOPIC_OF]->(broader)
WITH node, parent, broader ORDER BY node.number
RETURN collect([
  node.number, parent.number, broader.number, node.id, node.name, node.probability,
  node.centre, coalesce(node.topicWeight, 1.0)
]) AS nodes
