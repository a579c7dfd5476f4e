// The constraints that make some of these properties unique for one of these labels.
SHOW CONSTRAINTS YIELD name, type, labelsOrTypes, properties
WHERE (type CONTAINS 'UNIQUENESS' OR type CONTAINS 'KEY')
  AND labelsOrTypes[0] IN $labels AND all(property IN properties WHERE property IN $properties)
RETURN name, labelsOrTypes[0] AS label, properties
