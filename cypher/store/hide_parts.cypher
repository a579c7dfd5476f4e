// Take the base's name from the nodes of retired parts, and leave them for the sweep.
UNWIND $parts AS part
CREATE (:KbLeftover {base: $name, part: part})
WITH part WHERE NOT part IN $skipped
MATCH (n:KbNode {part: part}) USING INDEX n:KbNode(part)
REMOVE n.kb
