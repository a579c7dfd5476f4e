// Lin's similarity of two words: 2 ln P(C0) / (ln P(a) + ln P(b)), where C0 is their lowest common ancestor.
// A word is a leaf under each of its clusters and near clusters, and the best pair of leaves counts. A leaf has
// P = P(cluster) × (membership / √(the word's greatest membership)) ^ power. C0 is a node of the outline.
// With `--method paper` the power is 0, so that a word stands for its cluster, and C0 is any node of the full tree.
MATCH (base:KbBase {name: $kb})
UNWIND [0, 1] AS side
MATCH (word:NominalUnit|TermForm {part: base.taxonomy, key: toLower(toString([$a, $b][side]))})
USING INDEX SEEK word:NominalUnit(part, key) USING INDEX SEEK word:TermForm(part, key)
MATCH (word)-[:FORM_OF*0..1]->(unit:NominalUnit) WHERE EXISTS { (unit)-[:MEMBER_OF]->() }
CALL (unit) {
  MATCH (unit)-[own:MEMBER_OF]->(cluster)
  RETURN cluster, own.membership AS membership
  UNION ALL
  UNWIND range(0, size(coalesce(unit.nearClusters, [])) - 1) AS i
  MATCH (cluster:HierarchyNode {part: unit.part, number: unit.nearClusters[i]})
  USING INDEX SEEK cluster:HierarchyNode(part, number)
  RETURN cluster, unit.nearMemberships[i] AS membership
}
WITH *, CASE WHEN membership > 0.99 THEN 0.99 ELSE membership END AS capped
WITH side, unit, collect([cluster, membership, capped]) AS rows, max(capped) AS greatest
UNWIND rows AS row
WITH side, unit, greatest, row[0] AS cluster, row[1] AS membership, row[2] AS capped
WITH *, COLLECT { MATCH (cluster)-[:CHILD_OF*0..]->(node) RETURN node ORDER BY node.depth } AS way
WITH *, coalesce(way[0].membershipPower, 0) AS power
UNWIND [node IN way WHERE power = 0 OR node.level IS NOT NULL] AS ancestor
WITH ancestor, power, collect({
  side: side, unit: unit, cluster: cluster, membership: membership,
  own: -log(cluster.probability) - CASE power WHEN 0 THEN 0 ELSE power * log(capped / sqrt(greatest)) END
}) AS leaves
UNWIND [leaf IN leaves WHERE leaf.side = 0] AS a
UNWIND [leaf IN leaves WHERE leaf.side = 1] AS b
WITH *, CASE WHEN a.own + b.own > 0 THEN abs(2 * log(ancestor.probability)) / (a.own + b.own) ELSE 1.0 END AS lin
// Of equal pairs, the stronger memberships win.
ORDER BY lin DESC, power * ancestor.number, power * (a.own + b.own), a.membership DESC, a.cluster.number,
  b.membership DESC, b.cluster.number, ancestor.depth DESC
LIMIT 1
RETURN CASE WHEN a.unit = b.unit THEN 1.0 ELSE lin END AS score,
  ancestor.name AS ancestor, a.cluster.name AS aSense, b.cluster.name AS bSense
