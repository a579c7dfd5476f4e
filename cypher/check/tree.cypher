// CHILD_OF is one tree: one root, and every other node one step below its one parent.
MATCH (node:HierarchyNode {part: $taxonomy}) USING INDEX SEEK node:HierarchyNode(part, number)
WHERE node.number IS NOT NULL
WITH node, [(node)-[:CHILD_OF]->(parent) | parent.depth + 1] AS below
RETURN abs(count(CASE WHEN node.depth = 0 THEN 1 END) - 1)
  + count(CASE WHEN below <> CASE node.depth WHEN 0 THEN [] ELSE [node.depth] END THEN 1 END) AS violations
