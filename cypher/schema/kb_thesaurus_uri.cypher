// A concept of an imported thesaurus by its URI.
CREATE INDEX kb_thesaurus_uri IF NOT EXISTS FOR (n:ThesaurusConcept) ON (n.part, n.uri)
