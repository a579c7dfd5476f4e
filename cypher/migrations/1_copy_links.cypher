// Copy the relationships between a taxonomy and all else to the same terms and nodes of the one that replaces it.
MATCH (old:KbNode {part: $old})-[link]-(other) USING INDEX SEEK old:KbNode(part)
WHERE coalesce(other.part, '') <> $old AND type(link) <> 'HAS_SENSE'
CALL (old, link, other) {
  CALL (old) {
    MATCH (new:NominalUnit {part: $new, key: old.key}) USING INDEX SEEK new:NominalUnit(part, key)
    RETURN new
    UNION ALL
    MATCH (new:HierarchyNode {part: $new, id: old.id}) USING INDEX SEEK new:HierarchyNode(part, id)
    RETURN new
  }
  WITH link, type(link) AS type, CASE startNode(link) WHEN old THEN [new, other] ELSE [other, new] END AS ends
  WITH link, type, ends[0] AS a, ends[1] AS b
  CREATE (a)-[copy:$(type)]->(b)
  SET copy = properties(link)
} IN TRANSACTIONS OF 10000 ROWS
