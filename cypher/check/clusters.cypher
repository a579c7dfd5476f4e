// The leaves are the clusters, each with members, one pole and an id of its own.
MATCH (node:HierarchyNode {part: $taxonomy}) USING INDEX SEEK node:HierarchyNode(part, number)
WHERE node.number IS NOT NULL
WITH node, EXISTS { (node)<-[:CHILD_OF]-() } AS inner
WITH node, CASE WHEN 'Cluster' IN labels(node)
  THEN NOT inner AND EXISTS { (node)<-[:MEMBER_OF]-() } AND COUNT { (node)<-[:SEEDS]-() } = 1
  ELSE inner END AS sound
RETURN count(CASE WHEN NOT sound THEN 1 END) + count(node) - count(DISTINCT node.id) AS violations
