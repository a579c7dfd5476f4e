import pytest

from tests.review.tiny import contents, review, store


@pytest.fixture(scope="session")
def tiny_as_learned(lasting_base):
    base = store(lasting_base())
    return base, contents(base)


@pytest.fixture
def tiny(tiny_as_learned):
    """The tiny taxonomy in Neo4j. After the test, undoing every decision must give back what was learned."""
    base, learned = tiny_as_learned
    yield base
    assert [finding.invariant for finding in base.check() if finding.violations] == []
    review(base, *[(each.id, "undo") for each in base.decisions()])
    assert contents(base) == learned
    assert [finding.invariant for finding in base.check() if finding.violations] == []
