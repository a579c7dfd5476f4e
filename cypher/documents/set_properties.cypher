// Change where documents come from, given as [part, number, properties].
UNWIND $rows AS row
MATCH (d:CorpusDocument {part: row[0], number: row[1]}) USING INDEX SEEK d:CorpusDocument(part, number)
SET d += row[2]
