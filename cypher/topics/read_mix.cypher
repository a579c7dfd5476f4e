// Documents' weights in the clusters of one taxonomy, as three lists. Ranges are [part, first number, last number].
UNWIND $ranges AS range
MATCH (d:CorpusDocument {part: range[0]})-[about:ABOUT]->(cluster) USING INDEX SEEK d:CorpusDocument(part, number)
WHERE range[1] <= d.number <= range[2] AND cluster.part = $part
RETURN collect(d.number) AS documents, collect(cluster.number) AS clusters, collect(about.weight) AS weights
