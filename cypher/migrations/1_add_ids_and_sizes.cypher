// Give each unit an id, and each hierarchy node the number of terms under it. Format 1 ignores both.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL
SET unit.id = unit.name
WITH count(CASE WHEN EXISTS { (unit)-[:MEMBER_OF]->() } THEN 1 END) AS total
MATCH (node:HierarchyNode {part: $part}) USING INDEX SEEK node:HierarchyNode(part, number)
WHERE node.number IS NOT NULL
SET node.size = toInteger(round(node.probability * total))
RETURN max(total) AS total
