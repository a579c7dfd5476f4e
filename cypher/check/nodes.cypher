// Each part has all the nodes that were written, with a name and the base's name.
UNWIND $parts AS part
CALL (part) {
  MATCH (n:KbNode {part: part.id}) USING INDEX SEEK n:KbNode(part)
  WHERE n.kb = $name AND n.name <> '' AND (n.number IS NULL OR NOT n.number IN part.removed)
  RETURN count(n) AS sound
}
RETURN sum(abs(part.nodes - sound)) AS violations
