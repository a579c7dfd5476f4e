// Documents' ids, from [part, number].
UNWIND $places AS place
MATCH (d:CorpusDocument {part: place[0], number: place[1]}) USING INDEX SEEK d:CorpusDocument(part, number)
RETURN collect([d.number, d.id]) AS ids
