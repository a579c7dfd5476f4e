// Delete the blocks of one blob, to write it again.
MATCH (block:KbBlock {part: $part, name: $name}) USING INDEX SEEK block:KbBlock(part, name, number)
WHERE block.number IS NOT NULL
DETACH DELETE block
