// Delete the relationships of a type, hidden or not, that leave a node for its own part. Rows are [element id, type].
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
MATCH (node)-[link]->(other) WHERE coalesce(link.hiddenType, type(link)) = row[1] AND other.part = node.part
DELETE link
RETURN count(link) AS deleted
