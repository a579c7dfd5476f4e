// Make every P(C) a share of $total terms, and return the tree's height.
MATCH (node:HierarchyNode {part: $part}) USING INDEX SEEK node:HierarchyNode(part, number)
WHERE node.number IS NOT NULL
SET node.probability = toFloat(node.size) / $total
RETURN max(node.depth) AS height
