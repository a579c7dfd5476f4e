// A base's links from some nodes to one of its taxonomies.
UNWIND $nodes AS id
MATCH (node)-[link:MENTIONS|ABOUT]->(target) WHERE elementId(node) = id
  AND link.kb = $name AND target.part = $part
DELETE link
