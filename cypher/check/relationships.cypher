// Each part has all the relationships that were written.
UNWIND $parts AS part
CALL (part) {
  MATCH (n:KbNode {part: part.id})-[r]->(other) USING INDEX SEEK n:KbNode(part)
  WHERE other.part = part.id
  RETURN count(r) AS found
}
WITH part.edges - found AS missing
RETURN sum(CASE WHEN missing > 0 THEN missing ELSE 0 END) AS violations
