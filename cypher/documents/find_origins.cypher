// The documents that are one of these files, or have one of these digests.
UNWIND $parts AS part
CALL (part) {
  UNWIND $paths AS path
  MATCH (d:CorpusDocument {part: part, originPath: path}) USING INDEX SEEK d:CorpusDocument(part, originPath)
  WHERE d.originIsFile
  RETURN d
  UNION
  UNWIND $digests AS digest
  MATCH (d:CorpusDocument {part: part, originDigest: digest}) USING INDEX SEEK d:CorpusDocument(part, originDigest)
  RETURN d
}
RETURN collect([d.number, d.originPath, d.originDigest, d.originIsFile]) AS origins
