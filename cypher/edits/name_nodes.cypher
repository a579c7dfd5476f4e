// Name nodes, the deepest first, that have lost every term of their label: after their members or their largest child.
UNWIND $elements AS element
CALL (element) {
  MATCH (node) WHERE elementId(node) = element
  WITH node, COLLECT {
    MATCH (node)<-[member:MEMBER_OF]-(unit) RETURN unit.name ORDER BY member.membership DESC, unit.number LIMIT 3
  } + COLLECT {
    MATCH (node)<-[:CHILD_OF]-(child) RETURN child.name ORDER BY child.size DESC, child.number LIMIT 1
  } AS names
  SET node.name = reduce(label = coalesce(names[0], 'no terms'), name IN tail(names) | label + ', ' + name)
}
