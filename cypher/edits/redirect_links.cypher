// Pass a merged item's relationships with documents, chains and the user's nodes from one holder to the next.
// Rows are [from, to, mark there, new mark]. While another holds them, `mergedFrom` is the item's id.
UNWIND $rows AS row
MATCH (from) WHERE elementId(from) = row[0]
MATCH (to) WHERE elementId(to) = row[1]
MATCH (from)-[link]-(other)
WHERE coalesce(other.part, '') <> $part AND coalesce(link.mergedFrom, '') = coalesce(row[2], '')
  AND coalesce(link.hiddenType, type(link)) <> 'HAS_SENSE'
WITH link, row, type(link) AS type, CASE startNode(link) WHEN from THEN [to, other] ELSE [other, to] END AS ends
WITH link, row, type, ends[0] AS a, ends[1] AS b
CREATE (a)-[copy:$(type)]->(b)
SET copy = properties(link), copy.mergedFrom = row[3]
DELETE link
