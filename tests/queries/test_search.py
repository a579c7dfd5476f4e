import subprocess
import sys

import pytest

from kb import Document, Edit
from kb.errors import InputError, LimitError, NotFoundError
from kb.graph.connection import Graph
from kb.queries.search import QUERY_CHARACTERS
from kb.search.dsir import learn_dsir
from tests import sample
from tests.search.texts import bags, query

ODD_ID = '=a b,"c" <script>'
EXTRAS = [
    Document("copy/1", "The heron waited by the weir."),
    Document("copy/2", "The heron  waited by the weir."),
    Document("titled", "𝒜 😀 Straße İzmir. The 😀 otters\nswam home.", "Weasels", "zoo.txt"),
    Document("title only", "", "Aqueducts"),
    Document(ODD_ID, "We wrote C++ for AT&T over TCP/IP during COVID-19."),
    Document("plain c", "We wrote C for fun."),
    Document("blob", f"The payload {'QUJD' * 5000} arrived."),
    Document("long line", "and so it went on " * 5000 + "until the zeppelin"),
    Document("kidney", "The nephron filters."),
    Document("disease", "The nephritis worsened."),
    Document("accents", "Beyoncé sang in Zürich."),
    Document("no accents", "Beyonce danced."),
    Document("nanny", "The governess read aloud."),
    Document("state", "The government fell."),
    Document("acquitted", "He was found not guilty of arson."),
    Document("convicted", "He was found guilty of arson. It was not. Guilty, they said."),
    Document("hamlet", "He asked whether to be or not to be."),
    *(Document(f"vitamin {x}", f"The diet lacks vitamin {x}.") for x in "ACD"),
    Document("gas", "The enzyme NO synthase acts."),
    Document("absent", "There is no active synthase."),
    *(Document(f"long/{n}", f"Cells grew in fetal bovine serum (FBS) on plate {n}.") for n in range(3)),
    *(Document(f"short/{n}", f"Wash dish {n} and add FBS to the cells.") for n in range(3)),
    *(Document(f"spelt/{n}", f"Flask {n} held fetal bovine serum.") for n in range(3)),
]


@pytest.fixture(scope="module")
def odd(lasting_base):
    base = lasting_base()
    base.build([*sample.documents(each=5), *EXTRAS], language="en")
    return base


def ids(results):
    return [hit.id for hit in results.hits]


def shown(hit):
    return [(hit.snippet[each.start : each.end], each.term) for each in hit.highlights]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_hits_are_of_the_querys_topic_and_in_order(built, method):
    hits = built.search("The jury's verdicts", method=method).hits
    assert [hit.id.split("/")[0] for hit in hits] == ["court"] * 10
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_the_other_words_choose_the_sense(built):
    assert {id_.split("/")[0] for id_ in ids(built.search("bank flood"))} == {"river"}
    assert {id_.split("/")[0] for id_ in ids(built.search("bank loan"))} == {"money"}


def test_the_papers_method_scores_by_dsir_on_any_base(built, built_by_paper):
    documents = sample.documents()
    cosines = learn_dsir(bags([document.text for document in documents])).scores(query("bank boat").counts())
    expected = {document.id: cosine for document, cosine in zip(documents, cosines, strict=True) if cosine}
    for results in (built.search("bank boat", 100, method="paper"), built_by_paper.search("bank boat", 100)):
        assert {hit.id: hit.score for hit in results.hits} == pytest.approx(expected)


def test_a_hit_shows_its_source_and_where_it_matched(odd):
    [hit] = odd.search("Otter weasel").hits
    assert (hit.id, hit.title, hit.source) == ("titled", "Weasels", "zoo.txt")
    assert hit.matched == ["Otter", "weasel"]
    assert hit.snippet == "The 😀 otters swam home."
    assert shown(hit) == [("otters", "Otter")]


def test_a_hit_without_the_word_shows_what_is_related(odd):
    disease, kidney = odd.search("nephritis").hits
    assert (disease.id, disease.matched) == ("disease", ["nephritis"])
    assert (kidney.matched, shown(kidney)) == ([], [("nephron", None)])
    assert (disease.related, kidney.related, odd.search("nephritis").matches) == (False, True, 1)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("aqueduct", "title only"),
        ("c++", ODD_ID),
        ("AT&T", ODD_ID),
        ("TCP/IP", ODD_ID),
        ("covid", ODD_ID),
        ("payload", "blob"),
        ("zeppelin", "long line"),
    ],
)
def test_odd_documents_are_found_with_a_short_snippet(odd, asked, expected):
    [hit] = odd.search(asked).hits
    assert hit.id == expected
    assert len(hit.snippet) < 250
    assert asked.lower() in shown(hit)[0][0].lower()


def test_one_text_under_two_ids_is_found_under_both(odd):
    first, second = odd.search("weir").hits
    assert (first.id, second.id, first.score) == ("copy/1", "copy/2", second.score)
    assert shown(first) == shown(second) == [("weir", "weir")]
    assert ids(odd.search("weir", 1)) == ["copy/1"]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_unknown_words_are_named_and_find_nothing(odd, method):
    results = odd.search("Xyzzy, the nephrology of xyzzy-plugh", method=method)
    assert (results.hits, results.unknown) == ([], ["Xyzzy", "nephrology", "xyzzy-plugh"])
    results = odd.search("heron xyzzy", method=method)
    assert (ids(results)[:2], results.unknown) == (["copy/1", "copy/2"], ["xyzzy"])


@pytest.mark.parametrize("asked", ["", " ?! ", "\ud800\x00", "z" * 20_000, "'}) DETACH //"])
def test_a_query_with_nothing_to_find_has_no_hits(odd, asked):
    assert odd.search(asked).hits == []


def test_a_query_past_the_limit_is_refused(odd):
    with pytest.raises(LimitError, match="100,000"):
        odd.search("a" * (QUERY_CHARACTERS + 1))


@pytest.mark.parametrize("asked", ["Beyoncé", "beyonce", '"Beyonce"', "beyoncé*"])
def test_accents_do_not_matter(odd, asked):
    assert {hit.id for hit in odd.search(asked).hits if not hit.related} == {"accents", "no accents"}


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("vitamin D", "vitamin D"),
        ("vitamin A", "vitamin A"),
        ("vitamin a", "vitamin A"),
        ("NO synthase", "gas"),
        ("no synthase", "gas"),
    ],
)
def test_short_words_count(odd, asked, expected):
    first, second, *_ = odd.search(asked).hits
    assert first.id == expected
    assert first.score > 1.2 * second.score


def test_an_acronym_and_its_long_form_find_the_same_documents(odd):
    short, long = odd.search("FBS", 9), odd.search("fetal bovine serum", 9)
    assert ids(short) == ids(long)
    assert {id_.split("/")[0] for id_ in ids(short)} == {"long", "short", "spelt"}
    spelt = next(hit for hit in short.hits if hit.id == "spelt/0")
    assert shown(spelt) == [("fetal bovine serum", "FBS")]
    assert odd.search("plate dish flask -FBS").matches == 0


def test_a_merge_reaches_search_at_once_and_so_does_its_undoing(base):
    def found():
        return {hit.id.split("/")[0] for hit in base.search("striker", 60).hits if not hit.related}

    assert found() == {"football"}
    base.decide([Edit("striker", "merge", "judge")])
    assert found() == {"football", "court"}
    base.decide([Edit("striker", "undo")])
    assert found() == {"football"}


def test_a_misspelt_word_matches_nothing_by_chance_and_is_corrected(odd):
    results = odd.search("The goverment")
    assert (results.hits, results.unknown, results.did_you_mean) == ([], ["goverment"], "The government")
    assert [odd.search(word).did_you_mean for word in ("governments", "weasel", "xyzzy")] == [None] * 3


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ('"not guilty"', {"acquitted"}),
        ('arson -"not guilty"', {"convicted"}),
        ('"guilty found"', set()),
        ('"to be or not to be"', {"hamlet"}),
        ('"found guilty" jury', {"convicted"}),
        ("govern*", {"nanny", "state"}),
        ("govern* -government", {"nanny"}),
        ("nephr* -nephri*", {"kidney"}),
        ("-heron", set()),
    ],
)
@pytest.mark.parametrize("method", ["default", "paper"])
def test_operators_choose_the_matches(odd, asked, expected, method):
    results = odd.search(asked, method=method)
    assert {hit.id for hit in results.hits if not hit.related} == expected
    assert results.matches == len(expected)


def test_a_phrase_is_highlighted_whole_and_plain_text_has_no_operators(odd):
    assert shown(odd.search('"not guilty"').hits[0]) == [("not guilty", "not guilty")]
    assert odd.search('"not guilty"', plain=True).matches == odd.search_many(["-arson"])[0].matches == 2


def test_a_prefix_of_too_many_words_is_refused(odd, monkeypatch):
    monkeypatch.setattr("kb.search.query.MOST_EXPANSIONS", 1)
    with pytest.raises(LimitError, match="2 words begin with"):
        odd.search("govern*")


def test_pages_follow_each_other_and_all_count_the_matches(built):
    pages = [built.search("judge", 4, offset=offset) for offset in (0, 4, 8)]
    assert [hit for page in pages for hit in page.hits] == built.search("judge", 12).hits
    assert {page.matches for page in pages} == {sum("judge" in each.text for each in sample.documents())}
    assert built.search("judge", offset=1000).hits == []


@pytest.mark.parametrize("method", ["default", "paper"])
def test_where_picks_the_hits_and_the_count(built, method):
    results = built.search("bank", 60, where=["label=river"], method=method)
    assert {id_.split("/")[0] for id_ in ids(results)} == {"river"}
    assert results.matches == sum("bank" in each.text for each in sample.documents(topics=["river"]))
    assert built.search("jury", where=["label=river"], method=method).hits == []
    assert ids(built.search(like="river/1", where=["label!=river"], method=method))[0].startswith("money/")


def test_like_finds_the_other_documents_of_a_topic(built):
    found = ids(built.search(like="court/3", top=14))
    assert set(found) == {f"court/{number}" for number in range(15)} - {"court/3"}
    with pytest.raises(NotFoundError, match='no document "court/99"'):
        built.search(like="court/99")
    with pytest.raises(InputError, match="either"):
        built.search("judge", like="court/3")


def test_concepts_need_a_dictionary(built):
    with pytest.raises(NotFoundError, match="load_synonyms"):
        built.search("bank", over="concepts")


@pytest.mark.parametrize("count", [1, 2])
def test_there_are_no_more_hits_than_documents(new_base, count):
    base = new_base()
    base.build([Document(str(n), sample.text_about("court", n, 30)) for n in range(count)], language="en")
    for method in ("default", "paper"):
        assert sorted(ids(base.search("judge", method=method))) == ["0", "1"][:count]


def test_a_batch_answers_as_its_queries_do_in_as_many_round_trips(built, monkeypatch):
    queries = ["jury", "", "bank flood", "xyzzy", "jury"]
    alone = [built.search(each) for each in queries]
    trips, read = [], Graph.read
    monkeypatch.setattr(
        Graph, "read", lambda self, name, /, **given: trips.append(name) or read(self, name, **given)
    )
    assert built.search_many(queries) == alone
    assert trips[-3:] == ["packed/read_blocks", "documents/read_passages", "store/read_base"]
    assert len(trips) <= 4
    trips.clear()
    plain = built.search_many(queries, snippets=False)
    assert [[(hit.id, hit.score) for hit in each.hits] for each in plain] == [
        [(hit.id, hit.score) for hit in each.hits] for each in alone
    ]
    assert "documents/read_passages" not in trips


def test_a_search_over_words_imports_no_scipy(built, environment):
    arguments = [sys.executable, "-X", "importtime", "-m", "kb", "search", "judge", "--kb", built.name]
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "kb.search.feedback" in loaded
    assert "scipy" not in loaded
