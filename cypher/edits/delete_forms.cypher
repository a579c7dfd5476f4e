// Delete the nodes of some units' other forms.
UNWIND $elements AS element
MATCH (unit) WHERE elementId(unit) = element
MATCH (unit)<-[:FORM_OF]-(form) WHERE form.part = unit.part
DETACH DELETE form
RETURN count(form) AS deleted
