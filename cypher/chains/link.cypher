// Join staged chains, given as [id, [[key, cluster, mentions], ...]], to the units of their members.
UNWIND $chains AS row
MATCH (chain) WHERE elementId(chain) = row[0]
UNWIND row[1] AS member
MATCH (unit:NominalUnit {part: $taxonomy, key: member[0]}) USING INDEX SEEK unit:NominalUnit(part, key)
CREATE (chain)-[:HAS_MEMBER {cluster: member[1], mentions: member[2]}]->(unit)
