// The numbers and fields of the documents in [part, first, end], some thousands a row.
UNWIND $spans AS span
UNWIND range(span[1], span[2] - 1, 5000) AS start
RETURN COLLECT {
  MATCH (d:CorpusDocument {part: span[0]}) USING INDEX SEEK d:CorpusDocument(part, number)
  WHERE d.number >= start AND d.number < start + 5000
  RETURN [d.number, d.fields]
} AS documents
