// A concept of an imported thesaurus by its preferred label in lower case.
CREATE INDEX kb_thesaurus_key IF NOT EXISTS FOR (n:ThesaurusConcept) ON (n.part, n.key)
