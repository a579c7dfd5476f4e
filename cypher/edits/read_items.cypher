// What decisions can change of some items, and of all that is above them in the tree.
UNWIND $elements AS element
MATCH (start) WHERE elementId(start) = element
MATCH (start) (()-[up:MEMBER_OF|CHILD_OF|KB_HIDDEN]->() WHERE coalesce(up.hiddenType, 'CHILD_OF') IN ['MEMBER_OF', 'CHILD_OF'])* (item)
WITH DISTINCT item WHERE item.part = $part
RETURN collect([
  item.id, [elementId(item), coalesce(item.hiddenLabels, labels(item)), item.made IS NOT NULL], item.size, item.learned,
  [name IN $properties | item[name]],
  [(item)-[link:MEMBER_OF|IS_A|CHILD_OF|SUBTOPIC_OF|KB_HIDDEN]->(other) WHERE other.part = $part
    AND coalesce(link.hiddenType, type(link)) IN $links | [coalesce(link.hiddenType, type(link)), other.id, properties(link)]]
]) AS items
