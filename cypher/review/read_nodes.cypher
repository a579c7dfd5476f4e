// Every hierarchy node, the clusters first, with the numbers of its parents in the full tree and in the outline.
MATCH (node:HierarchyNode {part: $part}) USING INDEX SEEK node:HierarchyNode(part, number)
WHERE node.number IS NOT NULL
WITH node ORDER BY node.centre IS NULL, node.number
RETURN collect([
  node.number, node.id, node.name, node.probability, node.depth, node.accepted,
  head([(node)-[:CHILD_OF]->(parent {part: node.part}) | parent.number]),
  head([(node)-[:SUBTOPIC_OF]->(parent {part: node.part}) | parent.number])
]) AS nodes
