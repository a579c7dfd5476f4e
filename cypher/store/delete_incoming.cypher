// The relationships that reach a part from outside it.
MATCH (n:KbNode {part: $part})<-[r]-() USING INDEX SEEK n:KbNode(part)
WITH r LIMIT $most
CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS
RETURN count(*) AS deleted
