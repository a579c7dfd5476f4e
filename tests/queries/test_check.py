import pytest


def broken(base):
    return [finding.invariant for finding in base.check() if finding.violations]


def test_built_bases_are_sound(built, built_by_paper):
    assert len(built.check()) >= 6
    assert broken(built) == broken(built_by_paper) == []


@pytest.mark.parametrize(
    ("damage", "invariant"),
    [
        ("MATCH (n:Cluster {kb: $kb}) WITH n LIMIT 1 SET n.probability = 0.001", "P(C)"),
        ("MATCH ({kb: $kb})-[r:CHILD_OF]->() WITH r LIMIT 1 DELETE r", "one tree"),
        ("MATCH ({kb: $kb})-[r:SIMILAR_TO]->() WITH r LIMIT 1 DELETE r", "relationships"),
        ("MATCH (n:Pole {kb: $kb}) WITH n LIMIT 1 DETACH DELETE n", "one pole"),
        ("MATCH (n:NominalUnit {kb: $kb, key: 'jury'}) SET n.key = 'judge'", "finds one unit"),
    ],
)
def test_damage_is_found_and_a_rebuild_mends_it(base, damage, invariant):
    base.cypher(damage, write=True)
    assert any(invariant in each for each in broken(base))
    base.rebuild()
    assert broken(base) == []


def test_a_lost_document_fails_the_command(base, kb):
    base.cypher("MATCH (d:CorpusDocument {kb: $kb, id: 'river/1'}) DETACH DELETE d", write=True)
    assert "is damaged" in kb("check", "--kb", base.name, status=1).stderr
