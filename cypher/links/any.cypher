// Whether a base has linked any node of the user's.
RETURN EXISTS {
  MATCH (target:KbNode {part: $part})<-[link:MENTIONS|ABOUT]-(node) USING INDEX SEEK target:KbNode(part)
  WHERE link.kb = $name AND NOT 'KbNode' IN labels(node)
} AS linked
