"""The explorer, in headless Chromium."""

import math
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from kb.review.records import Edit
from tests import sample

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"width": 360, "height": 640}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="The explorer's tests need `chromium` on PATH.")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *OFFLINE])
        yield browser
        browser.close()


@pytest.fixture
def page(browser, client):
    """A tab, which must end with no script error, no breach of the policy and no request elsewhere."""
    page = browser.new_page(base_url=str(client.base_url), reduced_motion="reduce")
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: re.search("Policy|Trusted", line.text) and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request))
    yield page
    page.close()
    assert not faults


def visit(page, view, **parameters):
    page.goto("about:blank")
    page.goto(f"/#/{view}?{urlencode(parameters)}")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def top_topics(base):
    return sorted(base.tree(depth=1, shares=True)[1:], key=lambda topic: -topic.share)


def press(control):
    """Work a control by keyboard."""
    control.press("Enter")


def test_the_map_zooms_and_its_address_can_be_shared(page, served):
    topics = top_topics(served)
    page.emulate_media(reduced_motion="no-preference")
    visit(page, "taxonomy")
    boxes = [each.bounding_box() for each in page.locator(".layer > *").all()]
    areas = [box["width"] * box["height"] for box in boxes]
    shares = [topic.share for topic in topics]
    assert [area / sum(areas) for area in areas] == pytest.approx(shares, abs=0.01)

    page.locator(".heading").first.click()
    expect(page.locator("h1")).to_contain_text(topics[0].label)
    page.reload()
    expect(page.get_by_role("treeitem", selected=True)).to_contain_text(topics[0].label)
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_have_text("All topics")
    page.go_back()
    expect(page.locator("h1")).to_contain_text(topics[0].label)


def test_the_keyboard_alone_reaches_topics_and_terms(page, served):
    topics = top_topics(served)
    visit(page, "taxonomy")
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_contain_text(topics[1].label)
    expect(page.locator(":focus")).to_contain_text(topics[1].label)
    for key in ("Home", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem")).to_have_count(1)
    page.keyboard.type("/Boats\n")
    expect(page.locator("h1")).to_have_text("boat")


def test_a_term_shows_its_senses_neighbors_examples_and_concepts(page, served):
    bank = served.term("bank")
    visit(page, "term", word="bankk")
    page.get_by_role("alert").get_by_role("link", name="bank").click()
    expect(page.locator(".senses h3 a")).to_have_text([sense.label for sense in bank.senses])
    expect(page.locator(".examples .prose")).to_have_text(
        [each.text for sense in bank.senses for each in sense.examples]
    )
    expect(page.locator(".concepts li")).to_have_count(len(served.concepts("bank")))
    nearest = bank.neighbors[0].term
    page.locator(".graph circle").first.click()
    expect(page.locator("h1")).to_have_text(nearest)
    press(page.locator(".examples a").first)
    expect(page.locator(".place")).to_have_text(served.term(nearest).examples[0].text)


def test_a_term_leads_to_its_narrower_terms_and_their_evidence(page, served):
    (narrower, *_) = [each for each in served.term("boat").narrower if each.evidence]
    visit(page, "term", word="boat")
    row = page.locator(".kinds > li", has=page.get_by_role("link", name=narrower.term, exact=True))
    press(row.locator("summary"))
    press(row.locator(".examples a").first)
    expect(page.locator(".place")).to_have_text(narrower.evidence[0].text)


def test_chains_are_marked_in_place_by_colour_and_number(page, served):
    text = f"🎈🎈 {sample.ARTICLE}"
    chains = served.chains(text)
    visit(page, "read")
    page.get_by_label("The text").fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".strip")).to_be_visible()
    page.reload()
    spans = sorted(span for member in chains[0].members for span in member.mentions)
    first = page.locator('.text mark[data-chains="1"]')
    expect(first).to_have_text([text[start:end] for start, end in spans])
    assert "".join(page.locator(".passage p").all_text_contents()) == text
    expect(page.locator(".passage")).to_have_count(len(served.segment(text)))
    expect(page.locator("button.lane b")).to_have_text([chain.label for chain in chains])
    expect(page.locator("aside")).to_contain_text(served.summarize(text)[0].text)
    press(page.locator("button.lane").first)
    expect(page.locator(".text mark")).to_have_text([text[start:end] for start, end in spans])


def test_a_long_text_can_be_walked_and_says_that_its_address_lacks_it(page):
    visit(page, "read")
    text = "\n\n".join(sample.text_about(topic, sentences=200) for topic in ("river", "court"))
    page.get_by_label("The text").fill(text)
    page.get_by_role("button", name="Read").click()
    expect(page.locator(".notice")).to_contain_text("will not have the text")
    press(page.locator("aside .prose .jump").last)
    expect(page.locator(".place")).to_be_in_viewport()
    press(page.locator(".segments .jump").first)
    expect(page.locator(".place")).to_be_in_viewport()
    press(page.locator("button.lane", has_text=re.compile("judge|jury|trial")).first)
    page.keyboard.press("Enter")
    expect(page.locator(".stepper")).to_contain_text("2 of")
    expect(page.locator("mark.current")).to_be_in_viewport()
    address = page.url
    page.goto("about:blank")
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("came without its text")


def test_pasted_html_is_read_without_its_tags(page):
    visit(page, "read", text=f'<div><a href="x">{sample.ARTICLE}</a></div>')
    assert "".join(page.locator(".passage p").all_text_contents()) == sample.ARTICLE
    page.get_by_role("button", name="Read the tags too").click()
    expect(page.locator("article")).to_contain_text("href")


def test_back_finds_a_page_as_it_was_left(page):
    page.set_viewport_size({"width": 1000, "height": 400})
    visit(page, "read")
    page.keyboard.type("Not sent")
    page.get_by_role("link", name="Search").click()
    expect(page.get_by_label("Words, or a question")).to_be_focused()
    page.keyboard.type("judge\n")
    hit = page.locator(".hits h3 a").nth(9)
    press(hit)
    page.locator("button.lane").first.click()
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_label("Measure")).to_be_visible()
    page.go_back()
    expect(page.locator("button.lane").first).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(hit).to_be_focused()
    expect(hit).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("Words, or a question")).to_have_value("")
    page.go_back()
    expect(page.get_by_label("The text")).to_have_value("Not sent")


def test_each_measure_is_worked_out_from_what_it_shows(page, served):
    visit(page, "compare", a="boat", b="rivr ")
    press(page.get_by_role("alert").get_by_role("link", name="river"))
    expect(page.locator("h1")).to_have_text("Lin similarity of boat and river")
    menu = page.get_by_label("Measure")
    for measure in ("lch", "wup", "path", "jcn", "resnik", "lin"):
        menu.focus()
        menu.select_option(measure)
        expect(page.locator("h1")).to_contain_text(menu.locator(":checked").inner_text())
        expect(menu).to_be_focused()
        score = served.similarity("boat", "river", measure).score
        expect(page.locator(".verdict strong")).to_have_text(f"{score:.2f}")
        assert ("information" in page.locator(".fork").inner_text()) == (measure in ("jcn", "resnik", "lin"))
        if measure in ("lch", "wup", "path"):
            sides = page.locator(".fraction").last.locator("span").all_inner_texts()
            above, below = ([int(number) for number in re.findall(r"\d+", side)] for side in sides)
            ratio = math.prod(above) / sum(below)
            assert (math.log(ratio) if measure == "lch" else ratio) == pytest.approx(score)
    ancestor = page.locator(".fork > .stop a")
    label = ancestor.inner_text()
    press(ancestor)
    expect(page.get_by_role("treeitem", selected=True)).to_contain_text(label)


def test_search_counts_pages_filters_and_suggests(page, served):
    visit(page, "search")
    page.keyboard.type("river goalk")
    expect(page.locator("#terms option")).to_have_attribute("value", "river goalkeeper")
    visit(page, "search", query="bank")
    found = served.search("bank", 40)
    expect(page.locator(".remarks")).to_have_text(f"{found.matches} documents match.")
    press(page.get_by_role("link", name="Next"))
    expect(page.locator(".hits h3")).to_have_text([hit.id for hit in found.hits[20:]])
    expect(page.locator("section .hits li")).to_have_count(sum(hit.related for hit in found.hits[20:]))
    page.get_by_label("label", exact=True).select_option("label=money")
    narrowed = served.search("bank", 20, where=["label=money"])
    expect(page.locator(".hits h3")).to_have_text([hit.id for hit in narrowed.hits])
    page.get_by_label("Topic").select_option(served.documents("court/1")[0].topics[0].id)
    expect(page.locator(".remarks")).to_have_text("No document matches.")
    visit(page, "search", query="bank", where="colour=red")
    expect(page.get_by_role("alert")).to_contain_text("colour")
    press(page.get_by_label("Remove colour=red"))
    expect(page.locator(".hits li")).to_have_count(20)
    press(page.get_by_text("Add a condition"))
    page.get_by_label("Field").select_option("year")
    page.get_by_label("Comparison").select_option(">=")
    page.get_by_label("Value").fill("2013")
    page.keyboard.press("Enter")
    matches = served.search("bank", where=["year>=2013"]).matches
    expect(page.locator(".remarks")).to_have_text(f"{matches} documents match.")


def test_a_hit_opens_its_document_at_its_place(page, served):
    page.set_viewport_size(PHONE)
    visit(page, "search", query="referee")
    hit = served.search("referee").hits[0]
    page.locator(".hits h3 a").first.click()
    expect(page.locator(".place")).to_have_text(hit.snippet)
    expect(page.locator(".place")).to_be_in_viewport()
    expect(page.locator(".fields")).to_contain_text("football")
    expect(page.locator(".weights a")).to_have_text(
        [each.label for each in served.documents(hit.id)[0].topics]
    )
    expect(page.locator(".documents a").first).to_have_text(served.search(like=hit.id).hits[0].id)


def test_a_question_draws_the_path_between_its_passages(page, served):
    question = "Where was the builder of the Zephyr born?"
    first, second = served.retrieve(question, 2)
    assert second.via.passage.id == first.id
    visit(page, "search", query=question)
    hop = page.locator(".paths > ol > li").first.locator(".hop").first
    expect(hop.locator(".edge").first).to_have_text(f"by the name {second.via.terms[0]}")
    press(hop.get_by_role("link").first)
    expect(page.locator(".place")).to_have_text(second.text)


def test_a_topic_lists_its_documents_and_plots_its_share(page, served):
    topic = top_topics(served)[0].id
    visit(page, "taxonomy", node=topic)
    titles = [each.title or each.id for each in served.documents(topic=topic, top=20)]
    press(page.get_by_role("button", name="Show more"))
    expect(page.locator(".weights a")).to_have_text(titles)
    expect(page.locator(":focus")).to_have_text(titles[10])
    shares = served.topics(topic=topic, by="label")[0].by
    expect(page.locator(".bars a").first).to_have_text(max(shares, key=shares.get))
    page.get_by_label("Field").select_option("year")
    years = served.topics(topic=topic, by="year")[0].by
    expect(page.locator(".plot a")).to_have_count(len(years))
    press(page.locator(".plot a").last)
    expect(page.locator(".weights a")).to_have_count(len(served.documents(topic=topic, where=["year=2014"])))
    press(page.get_by_role("link", name="All topics"))
    expect(page.locator(":focus")).to_have_text("All topics")


def test_a_phone_shows_a_cluster_s_terms_and_whole_labels(page):
    page.set_viewport_size(PHONE)
    visit(page, "taxonomy")
    assert all(page.locator(".cell").all_inner_texts())
    while not page.locator(".members").count():
        row = page.get_by_role("treeitem").last
        label = row.get_attribute("title")
        row.click()
        expect(page.locator("h1")).to_contain_text(label)
    expect(page.locator(".members a").first).to_be_in_viewport()
    visit(page, "term", word="lender")
    page.locator(".graph").scroll_into_view_if_needed()
    for box in (label.bounding_box() for label in page.locator(".graph text").all()):
        assert 0 <= box["x"] <= box["x"] + box["width"] <= PHONE["width"]


def test_without_edit_the_page_offers_no_decisions(page):
    visit(page, "term", word="boat")
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)
    visit(page, "review", show="export")
    with page.expect_download() as download:
        press(page.get_by_label("Download: Review sheet"))
    assert "boat" in download.value.path().read_text(encoding="utf-8")


def decisions_of(base):
    return [(each.id, each.decision, each.value) for each in base.decisions()]


def test_terms_are_corrected_by_keyboard_and_undone(page, editable, editor):
    def decide(button, value, outcome):
        press(page.get_by_role("button", name=button, exact=True))
        if value:
            page.keyboard.type(f"{value}\n")
        expect(page.get_by_role("status")).to_contain_text(outcome)
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")

    page.set_viewport_size(PHONE)
    page.goto(f"{editor.base_url}/#/term?word=mortgage")
    decide("Accept", "", "Accepted")
    decide("Label…", "home loan", "Labelled")
    expect(page.locator("h1")).to_have_text("home loan✓")
    press(page.get_by_role("button", name="Undo"))
    expect(page.locator("h1")).to_have_text("mortgage✓")
    decide("Broader term…", "loan", "under “loan”")
    assert decisions_of(editable) == [("mortgage", "accept", ""), ("mortgage", "broader", "loan")]
    expect(page.locator(".kinds a.term").first).to_have_text("loan")
    decide("Define…", "A loan for a house.", "Defined")
    expect(page.locator("section", has_text="Definitions")).to_contain_text("A loan for a house.")
    press(page.get_by_role("button", name="Merge…"))
    page.keyboard.type("zzzq\n")
    expect(page.get_by_role("dialog")).to_contain_text("neither a term")
    page.keyboard.press("Escape")
    decide("Merge…", "debt", "Merged")
    expect(page.locator("h1")).to_have_text("debt")
    press(page.get_by_role("button", name="Move…"))
    page.keyboard.type("judge")
    press(page.get_by_role("radio").first)
    expect(page.get_by_role("status")).to_contain_text("Moved")
    assert "judge" in editable.term("debt").senses[0].members
    decide("Reject", "", "Rejected")
    page.goto(f"{editor.base_url}/#/review?show=decisions")
    for left in (1, 0):
        press(page.locator(".rows button").first)
        expect(page.locator(".rows li")).to_have_count(left)
    assert editable.decisions() == []


def test_a_stale_tab_changes_nothing_and_catches_up(page, editable, editor):
    cluster = editable.term("judge").senses[0].cluster
    page.goto(f"{editor.base_url}/#/taxonomy?node={cluster}")
    press(page.get_by_role("button", name="Label…"))
    editable.decide([Edit(cluster, "label", "The law")])
    page.keyboard.type("Courts\n")
    expect(page.get_by_role("dialog")).to_contain_text("changed elsewhere")
    expect(page.locator("h1")).to_have_text("The law")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Courts")
    press(page.get_by_label("Decide on jury", exact=True))
    press(page.get_by_role("dialog").get_by_role("button", name="Reject"))
    expect(page.locator(".members").get_by_role("link", name="jury")).to_have_count(0)


def test_the_queue_is_worked_through_with_one_key(page, editable, editor):
    first, second, *_ = editable.proposals()
    page.goto(f"{editor.base_url}/#/review")
    press(page.get_by_role("button", name="Yes").first)
    expect(page.locator(".rows a").first).to_have_text(second.id)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(f"“{second.id}”")
    assert {(each.id, each.value) for each in editable.decisions()} >= {
        (each.id, each.value) for each in (first, second)
    }


def test_search_marks_its_matches_and_names_unknown_words(page, served):
    visit(page, "search")
    page.keyboard.type("referee zzzq\n")
    expect(page.locator(".hits h3").first).to_have_text(served.search("referee zzzq").hits[0].id)
    expect(page.locator(".hits mark").first).to_have_text("referee")
    expect(page.locator(".remarks")).to_contain_text("zzzq")


def test_review_decisions_show(page):
    visit(page, "term", word="judge")
    expect(page.locator("h1").get_by_title("Accepted in review")).to_be_visible()
    page.locator(".senses h3 a").first.click()
    expect(page.get_by_role("treeitem", selected=True).get_by_title("Accepted in review")).to_be_visible()


@pytest.mark.parametrize("width", [360, 1280])
def test_markup_stays_text_and_every_view_fits_the_screen(page, markup, width):
    page.set_viewport_size({"width": width, "height": 800})
    for view, parameters in [
        ("taxonomy", {}),
        ("term", {"word": "judge"}),
        ("term", {"word": markup}),
        ("compare", {"a": "judge", "b": "boat"}),
        ("read", {"text": f"{sample.ARTICLE} {markup}"}),
        ("search", {"query": "zeppelin"}),
        ("search", {"query": "What did the zeppelin cross?"}),
        ("document", {"id": markup}),
        ("review", {"show": "decisions"}),
    ]:
        visit(page, view, **parameters)
        expect(page.locator("main")).to_contain_text(markup)
        expect(page.locator("main img, main script")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, view


def test_the_api_is_documented_offline(page, client):
    page.goto("/docs")
    routes = sum(map(len, client.get("/openapi.json").json()["paths"].values()))
    expect(page.locator(".route")).to_have_count(routes)
    expect(page.locator(".lead")).to_contain_text(re.compile("JSON body.*Bearer"))
    responses = []
    page.on("response", responses.append)
    page.get_by_role("button", name="Try it").evaluate_all("all => all.forEach((each) => each.click())")
    expect(page.locator("pre[hidden]")).to_have_count(0)
    assert len(responses) == routes
    # The dictionary has few of the terms.
    assert [each.url for each in responses if not each.ok and "/concepts" not in each.url] == []


def test_the_page_asks_for_the_token_and_keeps_it_out_of_links(page, served, serve):
    page.goto(f"{serve(served.name, token='s3cret').base_url}/#/term?word=boat")
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That was not the token.")
    page.keyboard.type("s3cret\n")
    expect(page.locator("h1")).to_have_text("boat")
    assert "s3cret" not in page.url


def test_the_page_follows_the_base_as_it_changes(page, new_base, serve):
    base = new_base()
    page.goto(str(serve(base.name).base_url))
    expect(page.get_by_role("alert")).to_contain_text("There is no base")
    base.build(sample.documents(topics=["river", "money"]), language="en")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".heading").first).to_be_visible()
    base.build(sample.documents(topics=["court", "football"]), language="en", replace=True)
    page.locator(".heading").first.click()
    expect(page.locator(".caption")).to_contain_text("no longer in the taxonomy")
    expect(page.locator(".map")).to_contain_text(re.compile("judge|jury"))
