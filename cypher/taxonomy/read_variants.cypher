// The name and the forms of each unit that has an acronym, another spelling, or a term merged into it.
MATCH (unit:NominalUnit {part: $part}) USING INDEX SEEK unit:NominalUnit(part, key)
WHERE unit.key IS NOT NULL AND any(kind IN unit.formKinds WHERE kind <> 'inflection')
RETURN collect([unit.name] + unit.forms) AS forms
