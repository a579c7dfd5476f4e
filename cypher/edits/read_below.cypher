// The ids of some items, of the nodes and units under them in the tree, and of the narrower terms of the units given.
UNWIND $elements AS element
MATCH (top) WHERE elementId(top) = element
CALL (top) {
  MATCH (top) (()<-[up:MEMBER_OF|CHILD_OF|KB_HIDDEN]-() WHERE coalesce(up.hiddenType, 'CHILD_OF') IN ['MEMBER_OF', 'CHILD_OF'])* (item)
  RETURN item
  UNION
  MATCH (top)<-[link:IS_A|KB_HIDDEN]-(item) WHERE coalesce(link.hiddenType, 'IS_A') = 'IS_A'
  RETURN item
}
WITH item WHERE item.part = $part
RETURN collect(DISTINCT item.id) AS ids
