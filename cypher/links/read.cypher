// Some nodes' links, as [element id, [[unit's key, weight], ...], [[cluster's id, weight], ...]].
UNWIND $nodes AS id
MATCH (node) WHERE elementId(node) = id
RETURN collect([
  id,
  [(node)-[link:MENTIONS]->(unit) WHERE link.kb = $name AND unit.part = $part | [unit.key, link.weight]],
  [(node)-[link:ABOUT]->(cluster) WHERE link.kb = $name AND cluster.part = $part | [cluster.id, link.weight]]
]) AS links
