// The documents that were read from a file and came without an id.
CREATE INDEX kb_document_path IF NOT EXISTS FOR (n:CorpusDocument) ON (n.part, n.originPath)
