// Nodes of a staged part. They get `kb` when it is published.
// A writer that lost its lock may have been swept, and then writes nothing: no later sweep would find it.
MATCH (staged:KbLeftover {part: $part})
SET staged.written = true
WITH staged WHERE staged.condemned IS NULL
UNWIND $rows AS row
CREATE (n:KbNode:$($labels))
SET n = row, n.part = $part
RETURN collect(elementId(n)) AS ids
