import json
import random

import pytest

from kb import Document, Progress, ReadOptions
from kb.errors import InputError, NotFoundError
from tests import sample
from tests.graph.helpers import learned


class Notes(Progress):
    def __init__(self):
        self.notes, self.stages = [], []

    def stage(self, name, total=None):
        self.stages.append(name)
        return super().stage(name, total)

    def note(self, message):
        self.notes.append(message)


def test_the_graph_is_as_the_manual_draws_it(built):
    shapes = built.cypher(
        """MATCH (a {kb: $kb})-[r]->(b {kb: $kb})
        UNWIND labels(a) AS start UNWIND labels(b) AS end
        RETURN DISTINCT [start, type(r), end]
          + COLLECT { UNWIND keys(r) AS key RETURN key ORDER BY key } AS shape"""
    )
    for shape in (
        ["NominalUnit", "SIMILAR_TO", "NominalUnit", "score"],
        ["NominalUnit", "IN_POLE", "Pole"],
        ["Pole", "SEEDS", "Cluster"],
        ["NominalUnit", "MEMBER_OF", "Cluster", "membership", "sense"],
        ["NominalUnit", "HAS_COLLOCATE", "NominalUnit", "rank", "sense"],
        ["HierarchyNode", "CHILD_OF", "HierarchyNode"],
    ):
        assert {"shape": shape} in shapes
    (row,) = built.cypher(
        "MATCH (d:CorpusDocument {kb: $kb, id: 'river/3'}) RETURN d.source, d.text, d.fields"
    )
    assert list(row.values()) == ["river.txt", sample.text_about("river", 3), '{"label": "river"}']


def test_order_hash_seed_and_workers_do_not_change_the_base(new_base, kb, tmp_path):
    # Over two million characters, so that there are several shards.
    documents = [Document(f"{t}/{n}", sample.text_about(t, n, 150)) for t in sample.TOPICS for n in range(60)]
    first, second = new_base(), new_base()
    first.build(documents, language="en")
    random.Random(0).shuffle(documents)
    lines = "\n".join(json.dumps({"id": each.id, "text": each.text}) for each in documents)
    kb("build", "-", "--language", "en", "--workers", 2, "--kb", second.name, stdin=lines, PYTHONHASHSEED="7")
    assert learned(first) == learned(second)
    assert first.tree(depth=9) == second.tree(depth=9)


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize(
    "texts",
    [
        [sample.text_about(topic, sentences=1) for topic in [*sample.TOPICS, "money"]],
        ["\n\n".join(each.text for each in sample.documents())],
        ["The judge slept.", "The river rose.", "The striker scored."],
        ["The judge."],
    ],
    ids=["five lines", "one book", "nothing co-occurs", "one noun"],
)
def test_what_can_be_built_is_built(new_base, texts, method):
    base = new_base()
    try:
        base.build([Document(str(n), text) for n, text in enumerate(texts)], language="en", method=method)
    except InputError as error:
        refusal = str(error)
    else:
        refusal = None
    if refusal:
        assert len(texts) <= 3
        assert len(texts[0]) < 50
        assert any(character.isdigit() for character in refusal)
        return
    assert not any(finding.violations for finding in base.check())
    names = [each.term for each in base.terms()]
    scores = [pair.score for pair in base.similarities((a, b) for a in names for b in names)]
    assert all(score is None or 0 <= score <= 1 for score in scores)
    assert base.tree()[0].probability == 1
    assert base.summarize(sample.ARTICLE, 2)
    assert all(0 <= chain.cohesion <= 1 for chain in base.chains(sample.ARTICLE))


def test_empty_documents_are_skipped_and_counted(new_base):
    progress = Notes()
    extra = [Document("blank", " \n"), Document("title only", "", title="The judge and the jury")]
    built = new_base(progress=progress).build(sample.documents(2) + extra, language="en")
    assert (built.documents, built.reading.documents, built.reading.empty) == (9, 9, 1)
    assert 'Skipped 1 empty document: "blank".' in progress.notes


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ([Document("a", ""), Document("b", " ")], "no documents with any text"),
        ([Document("a", "It is. So were they.")], "noun|term|unit"),
        ([Document("a", "The judge."), Document("a", "The jury.")], "used twice"),
    ],
)
def test_bad_input_harms_no_stored_base(base, documents, message):
    before = base.info()
    with pytest.raises(InputError, match=message):
        base.build(documents, language="en", replace=True)
    assert base.info() == before


def test_a_failed_first_build_leaves_no_base(new_base):
    base = new_base()
    with pytest.raises(InputError):
        base.build([Document("a", "")])
    with pytest.raises(NotFoundError):
        base.info()


def test_a_few_documents_in_another_language_are_reported(new_base):
    progress = Notes()
    french = Document(
        "fr", "Le juge a interrogé le témoin, et les jurés ont examiné toutes les preuves du dossier."
    )
    assert new_base(progress=progress).build([*sample.documents(3), french]).language == "en"
    assert any("1 in fr" in note for note in progress.notes)


def test_a_language_with_no_tagger_works_and_says_so(new_base):
    progress = Notes()
    words, pick = ["किताब", "विद्यालय", "शिक्षक", "छात्र", "परीक्षा", "पुस्तकालय"], random.Random(0)
    texts = ["{} और {} में {} है। {} का {} था।".format(*pick.sample(words, 5)) for _ in range(40)]
    base = new_base(progress=progress)
    assert (
        base.build([Document(str(n), text) for n, text in enumerate(texts)], language="hi").language == "hi"
    )
    assert {each.term for each in base.terms()} >= set(words)
    assert any("kb.train_tagger" in note for note in progress.notes)


def test_a_term_at_the_end_of_one_huge_line_is_found(built):
    text = "The boat crossed the river near the bridge, " * 46_000 + "and the jury examined the verdict"
    (read,) = built.read([text])
    assert len(text) > 2_000_000
    assert read.units()[-1].end == len(text)
    assert (len(text) - 7, len(text)) in [
        span for c in read.chains() for m in c.members for span in m.mentions
    ]


def test_copies_and_footers_count_once_and_stay_searchable(new_base, built):
    footer = " Unsubscribe from this newsletter through the privacy portal."
    documents = [Document(each.id, each.text + footer) for each in sample.documents()]
    base = new_base()
    base.build([*documents, Document("copy", documents[0].text)], language="en")
    assert {t.term: t.frequency for t in base.terms()} == {t.term: t.frequency for t in built.terms()}
    assert {"copy", documents[0].id} <= {hit.id for hit in base.search("mortgage", 99).hits}


def test_stop_terms_and_must_have_terms_outlive_a_rebuild(new_base):
    base = new_base()
    rare = Document("rare", "The judge read the habeas corpus to the jury.")
    base.build([*sample.documents(), rare], language="en", stop_terms="Boats", keep_terms=["habeas corpus"])
    base.rebuild()
    names = {each.term for each in base.terms()}
    assert "habeas corpus" in names
    assert "boat" not in names | {unit.term for unit in base.units("The boat crossed the river.")}


def test_a_new_dictionary_spares_training_on_the_old_one(new_base, tmp_path):
    base = new_base(progress=(notes := Notes()))
    for builds, words in enumerate(["striker, forward", "judge, référé"], 1):
        (path := tmp_path / "synonyms.txt").write_text(words, "cp1252")
        options = ReadOptions(encoding="cp1252")
        base.build(sample.documents(each=2), language="en", synonyms=path, replace=True, options=options)
        assert notes.stages.count("Forming concepts") == builds
    assert base.concepts("judge")[0].members == ["judge", "référé"]


def test_awkward_text_stays_text(new_base):
    ids = ["a,b", 'say "x"', "`MATCH (n) DELETE n`", "<script>", "=1+1", "#tag", "$kb", "é" * 2000]
    terms = ["C++", "TCP/IP", "COVID-19", "AT&T"]
    documents = [
        Document(id_, f"The judge discussed {term} with the {noun}. " + "x" * 20_000)
        for id_, term, noun in zip(ids, terms * 2, sample.TOPICS["court"][1:], strict=True)
    ]
    base = new_base()
    base.build(documents, language="en")
    assert [base.term(term).term for term in terms] == terms
    assert {hit.id for hit in base.search("judge", 99).hits} == set(ids)
    with pytest.raises(NotFoundError):
        base.term("x" * 20_000 + "\ud800")


def test_a_build_and_an_addition_end_with_what_was_read_and_skipped(new_base, tmp_path):
    (tmp_path / "a.md").write_text("The *judge* spoke.")
    (tmp_path / "b.png").touch()
    base = new_base(progress=(progress := Notes()))
    built = base.build([*sample.documents(2), tmp_path], language="en")
    assert (built.reading.documents, built.reading.files) == (9, {".md": 1})
    assert [each.file[-5:] for each in built.reading.skipped] == ["b.png"]
    assert "b.png: kb does not read .png files" in progress.notes[-1]
    assert base.add(tmp_path, update=True).reading.skipped == built.reading.skipped
