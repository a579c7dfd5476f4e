// The label of every hierarchy node, by its id.
MATCH (node:HierarchyNode {part: $part}) USING INDEX SEEK node:HierarchyNode(part, id)
WHERE node.id IS NOT NULL
RETURN collect([node.id, node.name]) AS labels
