// Hold a base's commit lock until this transaction ends. It is the lock of a name that no base can have.
MERGE (lock:KbLock {name: '\n' + $name})
DELETE lock
