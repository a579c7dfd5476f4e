// The parts that hold chains of these documents.
UNWIND $documents AS document
MATCH (chain:LexicalChain {document: document}) USING INDEX SEEK chain:LexicalChain(document)
WHERE chain.part IN $parts
RETURN collect(DISTINCT chain.part) AS parts
