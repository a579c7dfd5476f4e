// How many nodes each of these parts has now.
UNWIND $parts AS part
CALL (part) {
  MATCH (n:KbNode {part: part}) USING INDEX SEEK n:KbNode(part)
  RETURN count(n) AS nodes
}
RETURN collect([part, nodes]) AS counts
