// A unit by its stable id.
CREATE INDEX kb_unit_id IF NOT EXISTS FOR (n:NominalUnit) ON (n.part, n.id)
