// Tell readers that an edit in place is about to be committed.
MATCH (base:KbBase {name: $name})
SET base.committing = true
