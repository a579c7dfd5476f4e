// Give the type KB_HIDDEN to just those relationships of some nodes that should not show, and the others their own.
// One should not show if an end is hidden, or if it puts a unit in the pole of a cluster that the unit has left.
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
MATCH (node)-[link]-()
WITH DISTINCT link
WITH link, startNode(link) AS a, endNode(link) AS b, coalesce(link.hiddenType, type(link)) AS own
WITH *, a.hiddenLabels IS NOT NULL OR b.hiddenLabels IS NOT NULL OR (own = 'IN_POLE' AND NOT EXISTS {
  (b)-[:SEEDS|KB_HIDDEN]->(cluster)<-[:MEMBER_OF|KB_HIDDEN]-(a)
}) AS hidden
WHERE hidden <> (type(link) = 'KB_HIDDEN')
WITH link, a, b, CASE WHEN hidden THEN ['KB_HIDDEN', own] ELSE [own, null] END AS types
CREATE (a)-[copy:$(types[0])]->(b)
SET copy = properties(link), copy.hiddenType = types[1]
DELETE link
