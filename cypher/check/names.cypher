// Each name and form finds one unit.
MATCH (n:KbNode {part: $taxonomy}) USING INDEX SEEK n:KbNode(part)
WHERE 'NominalUnit' IN labels(n) OR 'TermForm' IN labels(n)
WITH n.key AS key, count(*) AS holders
RETURN count(CASE WHEN key IS NULL OR holders > 1 THEN 1 END) AS violations
