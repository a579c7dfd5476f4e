// Some nodes' key terms, the best first. One with fewer than $count adds its most central and frequent members.
UNWIND $nodes AS number
MATCH (node:HierarchyNode {part: $part, number: number}) USING INDEX SEEK node:HierarchyNode(part, number)
WITH node, COLLECT { MATCH (node)-[key:KEY_TERM]->(unit) RETURN unit.name ORDER BY key.rank } AS terms
CALL (node, terms) {
  WITH * WHERE size(terms) < $count
  MATCH (node)<-[:CHILD_OF*0..]-()<-[member:MEMBER_OF]-(unit) WHERE NOT unit.name IN terms
  WITH unit, sum(member.membership ^ 2) AS fit ORDER BY fit * log(1 + unit.documentFrequency) DESC, unit.number
  RETURN collect(unit.name)[..$count] AS members
}
RETURN collect([node.number, terms + members]) AS terms
