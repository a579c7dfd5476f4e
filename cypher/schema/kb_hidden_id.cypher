// A unit or a hierarchy node that a decision has taken away, by its id.
CREATE INDEX kb_hidden_id IF NOT EXISTS FOR (n:KbHidden) ON (n.part, n.id)
