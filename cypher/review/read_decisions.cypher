// The review decisions, the oldest first.
MATCH (each:KbNode {part: $part}) USING INDEX SEEK each:KbNode(part)
WHERE each.decision IS NOT NULL
WITH each ORDER BY each.number
RETURN collect([elementId(each), properties(each)]) AS decisions
