// Every unit and hierarchy node, hidden or not, with its clusters or its parent in the outline.
MATCH (item:KbNode {part: $part}) USING INDEX SEEK item:KbNode(part)
WHERE item.id IS NOT NULL AND item.name IS NOT NULL AND (item.key IS NOT NULL OR item.level IS NOT NULL)
WITH item ORDER BY item.number
RETURN collect([
  item.id, item.name, item.level, item.hiddenLabels IS NOT NULL, item.made IS NOT NULL, item.learned,
  [(item)-[link:MEMBER_OF|SUBTOPIC_OF|KB_HIDDEN]->(above) WHERE above.part = $part
    AND coalesce(link.hiddenType, type(link)) IN ['MEMBER_OF', 'SUBTOPIC_OF'] | [above.id, link.membership]]
]) AS items
