// Every node of a part, less the documents that were removed.
MATCH (n:KbNode {part: $part}) USING INDEX SEEK n:KbNode(part)
WHERE n.number IS NULL OR NOT n.number IN $removed
RETURN elementId(n) AS id, [label IN labels(n) WHERE label <> 'KbNode'] AS labels, properties(n) AS row
