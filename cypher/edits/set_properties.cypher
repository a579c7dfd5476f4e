// Change nodes, given as [element id, properties]. A null takes a property away.
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
SET node += row[1]
