// Give documents their mix, from [part, number, [place in $targets, ...], [weight, ...]]. Targets are clusters' numbers.
WITH COLLECT {
  UNWIND $targets AS number
  OPTIONAL MATCH (cluster:HierarchyNode {part: $part, number: number}) USING INDEX SEEK cluster:HierarchyNode(part, number)
  RETURN cluster
} AS clusters
UNWIND $rows AS row
MATCH (d:CorpusDocument {part: row[0], number: row[1]}) USING INDEX SEEK d:CorpusDocument(part, number)
UNWIND range(0, size(row[2]) - 1) AS i
WITH d, clusters[row[2][i]] AS cluster, row[3][i] AS weight
CREATE (d)-[:ABOUT {weight: weight}]->(cluster)
