// Give the base's name to the nodes of parts that are too large for one transaction.
UNWIND $parts AS part
MATCH (n:KbNode {part: part}) USING INDEX SEEK n:KbNode(part)
CALL (n) { SET n.kb = $name } IN TRANSACTIONS OF 10000 ROWS
