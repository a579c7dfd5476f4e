// Take the base's name from removed documents, given as [part, numbers], and leave them for the sweep.
UNWIND $erased AS erased
CREATE (:KbLeftover {base: $name, part: erased[0], numbers: erased[1]})
WITH erased WHERE NOT $skipped
UNWIND erased[1] AS number
MATCH (d:CorpusDocument {part: erased[0], number: number}) USING INDEX d:CorpusDocument(part, number)
REMOVE d.kb
