// Give the nodes of new parts the base's name.
UNWIND $parts AS part
MATCH (n:KbNode {part: part}) USING INDEX SEEK n:KbNode(part)
SET n.kb = $name
