// Join staged units to their concepts, from [unit's id, concept's URI, rank among the concept's units].
UNWIND $rows AS row
MATCH (unit:NominalUnit {part: $taxonomy, id: row[0]}) USING INDEX SEEK unit:NominalUnit(part, id)
MATCH (concept:ThesaurusConcept {part: $part, uri: row[1]}) USING INDEX SEEK concept:ThesaurusConcept(part, uri)
CREATE (unit)-[:STANDS_FOR {rank: row[2]}]->(concept)
