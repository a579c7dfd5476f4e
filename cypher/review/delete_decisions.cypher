// Delete decisions that were withdrawn.
UNWIND $elements AS element
MATCH (each) WHERE elementId(each) = element
DETACH DELETE each
