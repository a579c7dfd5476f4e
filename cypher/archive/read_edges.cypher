// The relationships that leave each node of a part.
MATCH (n:KbNode {part: $part}) USING INDEX SEEK n:KbNode(part)
WITH n, [(n)-[r]->(other) | [type(r), elementId(other), properties(r)]] AS outgoing
WHERE outgoing <> []
RETURN elementId(n) AS id, outgoing
