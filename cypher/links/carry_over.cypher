// Copy the user's own relationships with an old taxonomy's units and hierarchy nodes to their successors.
MATCH (old:KbNode {part: $old})-[own]-(other) USING INDEX SEEK old:KbNode(part)
WHERE NOT 'KbNode' IN labels(other) AND NOT (coalesce(own.hiddenType, type(own)) IN ['MENTIONS', 'ABOUT'] AND coalesce(own.kb, '') = $name)
CALL (old) {
  CALL (old) {
    MATCH (new:NominalUnit {part: $new, key: old.key}) USING INDEX SEEK new:NominalUnit(part, key)
    RETURN new
    UNION ALL
    MATCH (form:TermForm {part: $new, key: old.key})-[:FORM_OF]->(new) USING INDEX SEEK form:TermForm(part, key)
    RETURN new
    UNION ALL
    MATCH (new:HierarchyNode {part: $new, id: old.id}) USING INDEX SEEK new:HierarchyNode(part, id)
    RETURN new
  }
  RETURN head(collect(new)) AS new
}
CALL (old, own, other, new) {
  WITH * WHERE new IS NOT NULL
  WITH own, type(own) AS type, CASE startNode(own) WHEN old THEN [new, other] ELSE [other, new] END AS ends
  WITH own, type, ends[0] AS a, ends[1] AS b
  CREATE (a)-[copy:$(type)]->(b)
  SET copy = properties(own)
}
RETURN count(CASE WHEN new IS NULL THEN 1 END) AS lost
