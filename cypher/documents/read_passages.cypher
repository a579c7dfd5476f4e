// Passages, from [part, number, start, end]. Offsets count the title and a blank line first.
UNWIND $spans AS span
MATCH (d:CorpusDocument {part: span[0], number: span[1]}) USING INDEX SEEK d:CorpusDocument(part, number)
WITH d, span, CASE d.title WHEN '' THEN d.text ELSE d.title + '\n\n' + d.text END AS content
RETURN collect([d.id, d.title, d.source, substring(content, span[2], span[3] - span[2])]) AS passages
