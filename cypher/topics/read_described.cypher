// The topics above the clusters that have key terms, hidden or not, as [id, [term's id, ...]].
MATCH (node:KbNode {part: $part})-[key:KEY_TERM|KB_HIDDEN]->(unit) USING INDEX SEEK node:KbNode(part)
WHERE node.centre IS NULL AND coalesce(key.hiddenType, 'KEY_TERM') = 'KEY_TERM'
WITH node, collect(unit.id) AS terms ORDER BY node.number
RETURN collect([node.id, terms]) AS topics
