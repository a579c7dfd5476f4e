// The units and hierarchy nodes with these ids, hidden or not.
UNWIND $ids AS id
CALL (id) {
  MATCH (item:NominalUnit {part: $part, id: id}) USING INDEX SEEK item:NominalUnit(part, id)
  RETURN item
  UNION ALL
  MATCH (item:HierarchyNode {part: $part, id: id}) USING INDEX SEEK item:HierarchyNode(part, id)
  RETURN item
  UNION ALL
  MATCH (item:KbHidden {part: $part, id: id}) USING INDEX SEEK item:KbHidden(part, id)
  RETURN item
}
RETURN collect([id, elementId(item), coalesce(item.hiddenLabels, labels(item)), item.made IS NOT NULL]) AS items
