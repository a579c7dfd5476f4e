// Delete removed documents.
UNWIND $numbers AS number
MATCH (d:CorpusDocument {part: $part, number: number}) USING INDEX SEEK d:CorpusDocument(part, number)
CALL (d) { DETACH DELETE d } IN TRANSACTIONS OF 1000 ROWS
