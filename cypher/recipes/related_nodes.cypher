// The nodes most like one of your own nodes, or the documents most like a document, after kb link.
// Give its `id` property or its element id. The score is the mean of two cosines, each of the square roots of the
// weights: that of the two nodes' main terms, and that of their topics at all levels of the outline.
MATCH (base:KbBase {name: $kb})
CALL (base) {
  MATCH (cluster:HierarchyNode {part: base.taxonomy}) USING INDEX SEEK cluster:HierarchyNode(part, id)
  WHERE cluster.id IS NOT NULL
  MATCH (cluster)<-[link:ABOUT]-(node)
  WHERE (link.kb = $kb OR node.part IN base.parts)
    AND (elementId(node) = $node OR node.id = $node OR node.id = toString($node))
  // Your own node goes before the base's copy of it.
  RETURN node, link.kb IS NULL AS isDocument ORDER BY isDocument LIMIT 1
}

// The candidates are the hundred that share most of its terms and clusters.
MATCH (node)-[first:MENTIONS|ABOUT]->(shared)<-[link:MENTIONS|ABOUT]-(other)
WHERE shared.part = base.taxonomy AND (isDocument OR first.kb = $kb)
  AND CASE WHEN isDocument THEN other.part IN base.parts ELSE link.kb = $kb END
WITH base, node, isDocument, other, sum(sqrt(first.weight * link.weight)) AS overlap
ORDER BY overlap DESC, other.id LIMIT 100
WITH base, node, isDocument, collect(other) AS others
UNWIND [node] + [other IN others WHERE other <> node] AS other

// The weights of the node and of each candidate, in terms and in topics.
CALL (base, isDocument, other) {
  MATCH (other)-[link:MENTIONS|ABOUT]->(target)
  WHERE target.part = base.taxonomy AND (isDocument OR link.kb = $kb)
  MATCH (target)-[:SUBTOPIC_OF*0..]->(feature) WHERE coalesce(feature.level, 1) > 0
  RETURN feature, type(link) AS kind, sum(link.weight) AS weight
}
WITH node, other, kind, collect([feature, weight]) AS features, sum(weight) AS total
WITH node, kind, collect([other, features, total]) AS rows
WITH node, kind, rows, [row IN rows WHERE row[0] = node][0] AS own
UNWIND [row IN rows WHERE row[0] <> node] AS row
UNWIND row[1] AS theirs
UNWIND [feature IN own[1] WHERE feature[0] = theirs[0]] AS ours
WITH row[0] AS other, kind, ours[0] AS feature,
  sqrt(ours[1] * theirs[1] / (own[2] * row[2])) / 2 AS part
ORDER BY part DESC, feature.number
RETURN coalesce(other.id, elementId(other)) AS node, round(sum(part), 4) AS score,
  collect(CASE kind WHEN 'ABOUT' THEN feature.name END) AS topics,
  collect(CASE kind WHEN 'MENTIONS' THEN feature.name END) AS terms
ORDER BY score DESC, node
LIMIT 20
