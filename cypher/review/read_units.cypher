// Every unit in full, with its neighbours, clusters and poles by number.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL
RETURN properties(unit) AS unit,
  [(unit)-[similar:SIMILAR_TO]->(other:NominalUnit {part: unit.part}) | [other.number, similar.score]] AS neighbors,
  [(unit)-[member:MEMBER_OF]->(cluster:Cluster {part: unit.part}) | [cluster.number, member.membership]] AS clusters,
  [(unit)-[:IN_POLE]->(pole:Pole {part: unit.part}) | [pole.number, 1]] AS poles
