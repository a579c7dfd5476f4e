import csv
import gzip
import math
import threading

import pytest

from kb import Document, Edit, KnowledgeBase
from kb.errors import ConflictError, InputError, NotFoundError
from kb.export.options import ExportFormat
from kb.settings import Measure
from tests import sample
from tests.graph.helpers import before_each_statement, killed_at


@pytest.fixture
def decide(tmp_path):
    def run(base, *rows):
        with (tmp_path / "decisions.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "decision", "value"), *rows])
        return base.review(tmp_path / "decisions.csv")

    return run


def cluster_of(base, word):
    return base.term(word).senses[0].cluster


def seen(base):
    terms = base.terms()
    return terms, base.tree(depth=99), [base.term(each.term) for each in terms[:5]]


def assert_sound(base):
    assert [finding.invariant for finding in base.check() if finding.violations] == []


def test_decisions_show_everywhere_and_outlive_rebuild_replace_dump_and_restore(
    base, new_base, decide, tmp_path
):
    court, football = cluster_of(base, "judge"), cluster_of(base, "striker")
    base.save_chains({"article": base.chains(sample.ARTICLE + " The jury heard the jury.")})
    rows = [
        ("witness", "reject", ""),
        ("prosecutor", "merge", "lawyer"),
        ("jury", "accept, label", "Jurors"),
        ("referee", "move", court),
        (court, "accept, label", "Law"),
    ]
    assert len(decide(base, *rows).added) == 7

    def assert_reviewed(base):
        with pytest.raises(NotFoundError, match="rejected"):
            base.term("witness")
        assert base.term("prosecutors").term == "lawyer"
        assert (base.term("jury").term, base.term("Jurors").accepted) == ("Jurors", True)
        assert [(s.cluster, s.label, s.accepted) for s in base.term("referee").senses] == [
            (court, "Law", True)
        ]
        assert cluster_of(base, "striker") == football
        (text,) = base.read([sample.ARTICLE])
        found = {unit.term for unit in text.units()} | {m.term for c in text.chains() for m in c.members}
        assert "Jurors" in found
        assert found.isdisjoint({"witness", "prosecutor", "jury"})
        assert "witness" not in {phrase.text for phrase in text.keyphrases(99)}
        linked = base.cypher(
            "MATCH (:LexicalChain {kb: $kb})-[:HAS_MEMBER]->(u {kb: $kb}) RETURN u.name AS n"
        )
        assert {"n": "Jurors"} in linked
        assert base.info().decisions == 7
        assert_sound(base)

    assert_reviewed(base)
    pair = base.similarity("referee", "striker")
    own = math.log(pair.a_sense.probability) + math.log(pair.b_sense.probability)
    assert pair.score == pytest.approx(2 * math.log(pair.ancestor.probability) / own)
    again = decide(base, *rows)
    assert again.added == again.withdrawn == []

    base.add(sample.documents(3, first=40))
    assert base.rebuild().lapsed == []
    assert_reviewed(base)
    base.build(sample.documents(16), language="en", replace=True)
    base.dump(tmp_path / "base.kb")
    copy = new_base()
    copy.restore(tmp_path / "base.kb")
    assert_reviewed(copy)
    decide(copy, ("witness", "undo", ""))
    assert copy.term("witness").senses


@pytest.mark.parametrize("method", ["default", "paper"])
def test_undoing_gives_back_what_was_learned(new_base, decide, method):
    base = new_base()
    base.build(sample.documents(), language="en", method=method)
    before, score = seen(base), base.similarity("judge", "jury", "distributional").score
    boats = cluster_of(base, "boat")
    decide(base, ("bank", "reject", ""), (boats, "reject", ""), ("loan", "merge", "debt"))
    assert_sound(base)
    assert base.similarity("judge", "jury", "distributional").score == pytest.approx(score)
    assert len(decide(base, *[(id_, "undo", "") for id_ in ("bank", boats, "loan")]).withdrawn) == 3
    assert seen(base) == before


def test_a_bad_row_applies_nothing(built, decide):
    before = built.info()
    with pytest.raises(InputError, match="row 3"):
        decide(built, ("judge", "reject", ""), ("jugde", "accept", ""))
    assert built.info() == before


def test_a_rebuild_reports_what_is_new_gone_and_lapsed(new_base, decide):
    base = new_base()
    base.build(sample.documents(topics=["money", "court", "football"]), language="en")
    ids = {node.id for node in base.tree(depth=99)}
    same = base.rebuild()
    assert {node.id for node in base.tree(depth=99)} == ids
    assert (same.kept_clusters, same.new_clusters, same.gone_terms) == (same.clusters, [], [])

    football = cluster_of(base, "striker")
    decide(base, (football, "accept", ""), ("goal", "label", "Goals"), ("judge", "accept", ""))
    base.add(Document("brief", " ".join(f"They {word} it." for word in sample.TOPICS["football"])))
    base.remove(*(each.id for each in sample.documents(topics=["football"])))
    base.add(sample.documents(topics=["river"]))
    report = base.rebuild()
    assert "boat" in report.new_terms
    assert {"striker", "Goals"} <= set(report.gone_terms)
    assert football in {cluster.id for cluster in report.gone_clusters}
    assert cluster_of(base, "boat") in {cluster.id for cluster in report.new_clusters} - ids
    assert [each.id for each in report.lapsed] == [football, "goal"]
    assert [each.id for each in decide(base, ("Goals", "undo", "")).lapsed] == [football]


def test_the_exported_sheet_comes_back_from_a_spreadsheet(base, kb, tmp_path):
    path = tmp_path / "sheet.csv"
    kb("export", path, "--as", "csv", "--kb", base.name)
    rows = list(csv.DictReader(path.open(encoding="utf-8-sig")))
    (judge,) = [row for row in rows if row["id"] == "judge"]
    assert "judge" in judge["example"]
    judge |= {"decision": "Label", "value": "Juge; président"}
    with path.open("w", newline="", encoding="cp1252") as file:
        csv.writer(file, delimiter=";").writerows([rows[0].keys(), *(row.values() for row in rows)])
    assert "Applied 1 label" in kb("review", path, "--encoding", "cp1252", "--kb", base.name).stdout
    assert base.term("judge").term == "Juge; président"
    assert "someone's work" in kb("export", path, "--as", "csv", "--kb", base.name, status=1).stderr


def test_units_are_joined_to_dictionary_senses_once_after_a_review_and_a_rebuild(base, decide, tmp_path):
    (tmp_path / "synonyms.txt").write_text("lawyer, attorney\nboat, vessel\njudge, justice\n")
    base.load_synonyms(tmp_path / "synonyms.txt")
    decide(base, ("boat", "reject", ""))
    query = "MATCH (u:NominalUnit {kb: $kb})-[:HAS_SENSE]->() RETURN u.name AS name ORDER BY name"
    assert base.cypher(query) == [{"name": "judge"}, {"name": "lawyer"}]
    base.rebuild()
    assert base.cypher(query) == [{"name": "judge"}, {"name": "lawyer"}]


def test_a_label_keeps_a_term_s_concepts_and_shows_in_the_ancestor_that_was_read_before(base, tmp_path):
    (tmp_path / "synonyms.txt").write_text("mortgage, hypothec\nhome loan, housing credit\n")
    base.load_synonyms(tmp_path / "synonyms.txt")
    concepts, ancestor = base.concepts("mortgage"), base.similarity("judge", "boat").ancestor
    base.decide([Edit("mortgage", "label", "home loan"), Edit(ancestor.id, "label", "All")])
    assert base.similarity("judge", "boat").ancestor.label == "All"
    query = (
        "MATCH (:NominalUnit {kb: $kb, name: 'home loan'})-[:HAS_SENSE]->(sense) RETURN sense.name AS name"
    )
    for _ in ("decided", "replayed"):
        assert base.concepts("home loan") == concepts
        assert base.cypher(query) == [{"name": "mortgage"}]
        base.rebuild()


def test_the_user_s_relationships_follow_a_merge_and_return_with_undo(base):
    base.cypher(
        """MATCH (u:NominalUnit {kb: $kb}) WHERE u.name IN ['witness', 'prosecutor']
        CREATE (:Note {of: $kb})-[:ON {term: u.name}]->(u)""",
        write=True,
    )
    query = "MATCH (:Note {of: $kb})-[r:ON]->(u) RETURN properties(r) AS r, u.name AS name ORDER BY name"
    before = base.cypher(query)
    base.decide([Edit("witness", "reject"), Edit("prosecutor", "merge", "lawyer")])
    assert [(row["r"]["term"], row["name"]) for row in base.cypher(query)] == [("prosecutor", "lawyer")]
    base.decide([Edit("witness", "undo"), Edit("prosecutor", "undo")])
    assert base.cypher(query) == before
    base.cypher("MATCH (n:Note {of: $kb}) DETACH DELETE n", write=True)


def test_an_undone_decision_leaves_no_name_in_a_dump(base, tmp_path):
    base.decide([Edit("judge", "label", "Zaphod"), Edit("Trillian", "add"), Edit("jury", "accept")])
    base.decide([Edit("Zaphod", "undo"), Edit("Trillian", "undo")])
    base.dump(tmp_path / "base.kb")
    content = gzip.decompress((tmp_path / "base.kb").read_bytes().partition(b"\n")[2]).lower()
    assert [name in content for name in (b"jury", b"zaphod", b"trillian")] == [True, False, False]


def test_undoing_does_not_bring_back_a_name_that_was_removed(new_base, tmp_path):
    names = {"Zaphod": ("reject",), "Trillian": ("label", "Astronomer"), "Slartibartfast": ("merge", "judge")}
    base, text = new_base(), " ".join(f"The judge questioned {name} before the trial." for name in names)
    base.build([*sample.documents(5), Document("secret", text)], language="en", keep_terms=list(names))
    base.decide([Edit(name, *decision) for name, decision in names.items()])
    base.remove("secret")
    assert all(each.lapsed for each in base.decisions())
    base.decide([Edit(name, "undo") for name in names])
    base.dump(tmp_path / "base.kb")
    content = gzip.decompress((tmp_path / "base.kb").read_bytes().partition(b"\n")[2]).lower()
    assert [content.count(name.lower().encode()) for name in names] == [1, 1, 1]  # Among the keep terms.
    assert_sound(base)


def test_every_question_has_an_answer_after_every_kind_of_decision(base, tmp_path):
    court, football, river = (cluster_of(base, word) for word in ("judge", "striker", "boat"))
    members = next(node.members for node in base.tree(depth=99) if node.id == court)
    edits = [
        ("gavel", "add", "judge"),
        ("legal aid", "add, move", court),
        (court, "split", "; ".join(members[:2])),
    ]
    edits += [
        (river, "merge", football),
        ("loan", "reject"),
        ("debt", "merge", "gavel"),
        ("bank", "move", court),
    ]
    base.decide([Edit(*each) for each in edits])
    text = sample.ARTICLE + " The gavel, the debt and the legal aid reached the bank and the boat."
    for word in ("gavel", "legal aid", "bank", "boat", members[0]):
        assert base.term(word).term == word
        for measure in Measure:
            assert base.similarity(word, "goal", measure).measure == measure
    assert {"gavel", "legal aid"} <= {unit.term for unit in base.units(text, senses=True)}
    assert base.chains(text)
    assert base.chains(text, method="paper")
    assert base.keyphrases(text)
    assert base.classify(text)
    assert sum(topic.documents for topic in base.topics()) == base.info().documents
    base.add(Document("new", text))
    assert base.search("gavel").hits
    for format_ in ExportFormat:
        base.export(tmp_path / format_, format_)
    assert_sound(base)


def test_a_decision_on_a_revision_that_has_passed_is_refused(base):
    first = base.info().revision
    second = base.decide([Edit("judge", "accept")], revision=first).revision
    assert base.decide([Edit("judge", "accept")], revision=second).revision == second == base.info().revision
    with pytest.raises(ConflictError, match="has changed"):
        base.decide([Edit("judge", "reject")], revision=first)


def test_readers_never_see_half_a_decision(base, address):
    names = [each.term for each in base.terms() if each.term != "judge"][::2]
    seen, done = [], threading.Event()

    def answer(reader):
        return reader.tree(depth=99)

    def read():
        with KnowledgeBase(base.name, address=address) as reader:
            while not done.is_set():
                seen.append(answer(reader))

    states = [answer(base)]
    readers = [threading.Thread(target=read) for _ in range(3)]
    for reader in readers:
        reader.start()
    try:
        for verb in ["reject", "undo"] * 5:
            base.decide([Edit(name, verb) for name in names])
            states.append(answer(base))
    finally:
        done.set()
        for reader in readers:
            reader.join()
    assert states == states[:2] * 5 + states[:1]
    assert [each for each in seen if each not in states] == []
    assert all(state in seen for state in states[:2])


def test_a_reader_waits_while_a_decision_commits(base, address):
    answers = []
    with KnowledgeBase(base.name, address=address) as other:
        reader = threading.Thread(target=lambda: answers.append(other.term("judge").accepted))

        def start_reading(statement):
            if statement == "write_base":
                reader.start()

        with before_each_statement(start_reading):
            base.decide([Edit("judge", "accept")])
        reader.join()
    assert answers == [True]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_killed_decision_is_whole_or_absent_and_holds_no_reader_up(base, address, monkeypatch):
    monkeypatch.setattr("kb.graph.snapshot._COMMIT_POLLS", 5)
    for statement, applied in [("hide_links", False), ("write_base", False), ("end_commit", True)]:
        killed_at(
            statement, lambda: KnowledgeBase(base.name, address=address).decide([Edit("judge", "reject")])
        )
        assert ("judge" not in [each.term for each in base.terms()]) == applied == bool(base.decisions())
        assert_sound(base)
