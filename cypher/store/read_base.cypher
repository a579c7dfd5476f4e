// A base's manifest, or null if it is still the revision that the caller knows.
MATCH (base:KbBase {name: $name})
RETURN base.format AS format, CASE WHEN base.revision = $known THEN null ELSE base.manifest END AS manifest,
  base.committing AS committing
