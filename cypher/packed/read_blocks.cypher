// Blocks of one table or blob, from [part, number].
UNWIND $wanted AS place
MATCH (block:KbBlock {part: place[0], name: $name, number: place[1]}) USING INDEX SEEK block:KbBlock(part, name, number)
RETURN collect([place[0], place[1], block.data]) AS blocks
