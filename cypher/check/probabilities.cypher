// P(C) is the share of all clustered units that are under C.
MATCH (unit:NominalUnit {part: $taxonomy}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL
CALL (unit) {
  MATCH (unit)-[:MEMBER_OF]->()-[:CHILD_OF*0..]->(node)
  RETURN DISTINCT node
}
WITH node, count(*) AS under
WITH collect([node.probability, node.size, under]) AS nodes, max(under) AS total
// Decisions may move the total by 0.1% before every P(C) is worked out again.
RETURN size([node IN nodes WHERE NOT coalesce(node[1] = node[2] AND abs(node[0] * total / node[2] - 1) < 0.0011, false)]) AS violations
