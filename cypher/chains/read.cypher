// The saved chains of some parts.
UNWIND $parts AS part
MATCH (chain:KbNode {part: part}) USING INDEX SEEK chain:KbNode(part)
WITH chain ORDER BY chain.document, chain.rank
RETURN collect([chain.document, chain.name, chain.score, chain.cohesion, chain.members]) AS chains
