// Wait for the commit lock, which is free once the edit is committed or its writer is dead, and let readers in.
MERGE (lock:KbLock {name: '\n' + $name})
DELETE lock
WITH count(*) AS locked
MATCH (base:KbBase {name: $name})
REMOVE base.committing
