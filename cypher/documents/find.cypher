// The numbers of the documents with these ids.
UNWIND $ids AS id
MATCH (d:CorpusDocument {id: id}) USING INDEX SEEK d:CorpusDocument(id)
WHERE d.part IN $parts
RETURN collect([id, d.number]) AS numbers
