// Documents without their text, from [part, number].
UNWIND $places AS place
MATCH (d:CorpusDocument {part: place[0], number: place[1]}) USING INDEX SEEK d:CorpusDocument(part, number)
RETURN collect([d.number, d.id, d.title, d.fields]) AS documents
