// The nodes that a base has linked. The user's own MENTIONS and ABOUT do not carry its name.
MATCH (target:KbNode {part: $part})<-[link:MENTIONS|ABOUT]-(node) USING INDEX SEEK target:KbNode(part)
WHERE link.kb = $name AND NOT 'KbNode' IN labels(node)
WITH DISTINCT node
RETURN elementId(node) AS id
