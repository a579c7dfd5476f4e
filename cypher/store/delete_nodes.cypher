// Few nodes to a transaction, because one may hold a whole document.
MATCH (n:KbNode {part: $part}) USING INDEX SEEK n:KbNode(part)
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 1000 ROWS
