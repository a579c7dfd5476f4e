// A document that came without an id, by the hash of its content.
CREATE INDEX kb_document_digest IF NOT EXISTS FOR (n:CorpusDocument) ON (n.part, n.originDigest)
