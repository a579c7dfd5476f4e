// Nodes of a part. With no $kb the part is staged, and they get `kb` when it is published.
// A writer that lost its lock may have been swept, and then writes nothing: no later sweep would find it.
OPTIONAL MATCH (staged:KbLeftover {part: $part})
SET staged.written = true
WITH staged WHERE $kb IS NOT NULL OR (staged IS NOT NULL AND staged.condemned IS NULL)
WITH DISTINCT true AS writable
UNWIND $rows AS row
CREATE (n:KbNode:$($labels))
SET n = row, n.part = $part, n.kb = $kb
RETURN collect(elementId(n)) AS ids
