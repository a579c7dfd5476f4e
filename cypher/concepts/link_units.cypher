// Join each unit to those senses of its learned name that can be nouns. One of the two parts must be staged.
MATCH (unit:KbNode {part: $taxonomy}) USING INDEX SEEK unit:KbNode(part)
WHERE unit.key IS NOT NULL AND unit.id IS NOT NULL
WITH unit, coalesce(unit.learnedKey, unit.key) AS key
MATCH (sense:Sense {part: $senses, key: key}) USING INDEX SEEK sense:Sense(part, key)
WHERE sense.partsOfSpeech = [] OR 'noun' IN sense.partsOfSpeech
FOREACH (_ IN CASE WHEN unit.hiddenLabels IS NULL THEN [1] END | CREATE (unit)-[:HAS_SENSE]->(sense))
FOREACH (_ IN CASE WHEN unit.hiddenLabels IS NOT NULL THEN [1] END | CREATE (unit)-[:KB_HIDDEN {hiddenType: 'HAS_SENSE'}]->(sense))
