// The names along one cycle of is-a links through any of these units.
UNWIND $elements AS element
MATCH (unit) WHERE elementId(unit) = element
MATCH (unit)-[:IS_A]->(broader) WHERE broader <> unit
MATCH path = shortestPath((broader)-[:IS_A*]->(unit))
RETURN [node IN nodes(path) | node.name] AS names LIMIT 1
