// Hide items, or show them again. Rows are [element id, hidden]. A cluster takes its pole with it.
UNWIND $rows AS row
MATCH (item) WHERE elementId(item) = row[0]
UNWIND [item] + [(item)<-[seeds:SEEDS|KB_HIDDEN]-(pole) WHERE coalesce(seeds.hiddenType, 'SEEDS') = 'SEEDS' | pole] AS node
WITH node, row[1] AS hidden, coalesce(node.hiddenLabels, [label IN labels(node) WHERE label <> 'KbNode']) AS own
WITH node, CASE WHEN hidden THEN [own, ['KbHidden'], own] ELSE [['KbHidden'], own, null] END AS swap
REMOVE node:$(swap[0])
SET node:$(swap[1]), node.hiddenLabels = swap[2]
RETURN collect(elementId(node)) AS elements
