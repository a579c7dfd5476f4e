// Delete the is-a link between each pair of staged terms, and create one from the thesaurus where the row says so.
UNWIND $rows AS row
MATCH (unit:NominalUnit {part: $part, id: row[0]}) USING INDEX SEEK unit:NominalUnit(part, id)
MATCH (broader:NominalUnit {part: $part, id: row[1]}) USING INDEX SEEK broader:NominalUnit(part, id)
WITH unit, broader, row[2] AS given, [(unit)-[link:IS_A]->(broader) | link] AS old
FOREACH (link IN old | DELETE link)
FOREACH (_ IN CASE WHEN given THEN [1] END | CREATE (unit)-[:IS_A {score: 1.0, origin: 'thesaurus'}]->(broader))
RETURN sum(toInteger(given) - size(old)) AS gained
