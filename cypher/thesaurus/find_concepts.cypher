// The concepts with these URIs or preferred labels in lower case, each with the id of its main term.
UNWIND $cells AS cell
CALL (cell) {
  MATCH (concept:ThesaurusConcept {part: $part, uri: cell}) USING INDEX SEEK concept:ThesaurusConcept(part, uri)
  RETURN concept
  UNION ALL
  MATCH (concept:ThesaurusConcept {part: $part, key: cell}) USING INDEX SEEK concept:ThesaurusConcept(part, key)
  RETURN concept
}
RETURN collect([cell, concept.name, head(COLLECT {
  MATCH (concept)<-[link:STANDS_FOR]-(unit) RETURN unit.id ORDER BY link.rank, unit.number
})]) AS concepts
