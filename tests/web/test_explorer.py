"""The explorer, in headless Chromium."""

import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import sample

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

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


def test_the_map_zooms_and_its_address_can_be_shared(page, served):
    _, *topics = served.tree(depth=1)
    page.emulate_media(reduced_motion="no-preference")
    visit(page, "taxonomy")
    boxes = [each.bounding_box() for each in page.locator(".layer > *").all()]
    areas = [box["width"] * box["height"] for box in boxes]
    shares = [topic.probability / sum(each.probability for each in topics) for topic in topics]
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
    _, *topics = served.tree(depth=1)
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
    expect(page.locator("label.lane b")).to_have_text([chain.label for chain in chains])
    expect(page.locator("aside")).to_contain_text(served.summarize(text)[0].text)
    page.get_by_role("checkbox").first.press("Space")
    expect(first).to_have_count(0)


def test_a_long_text_stays_out_of_the_address(page):
    visit(page, "read")
    page.get_by_label("The text").fill(sample.text_about("river", sentences=500))
    page.get_by_role("button", name="Read").click()
    expect(page.locator(".text mark").first).to_be_visible()
    assert page.url.endswith("#/read")


def test_a_comparison_shows_the_ancestor_behind_the_score(page, served):
    pair = served.similarity("boat", "loan")
    visit(page, "compare", a="boat", b="loan")
    expect(page.locator(".verdict strong")).to_have_text(f"{pair.score:.2f}")
    ancestor = "All topics" if pair.ancestor.probability == 1 else pair.ancestor.label
    expect(page.locator(".stop h3")).to_have_text([ancestor, pair.a_sense.label, pair.b_sense.label])
    page.get_by_label("Measure").select_option("distributional")
    expect(page.locator("h1")).to_have_text("Distributional similarity of boat and loan")


def test_search_marks_its_matches_and_names_unknown_words(page, served):
    visit(page, "search")
    page.keyboard.type("referee zzzq\n")
    expect(page.locator(".hits h3").first).to_have_text(served.search("referee zzzq").hits[0].id)
    expect(page.locator(".hits mark").first).to_have_text("referee")
    expect(page.get_by_role("status")).to_contain_text("zzzq")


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
    ]:
        visit(page, view, **parameters)
        expect(page.locator("main")).to_contain_text(markup)
        expect(page.locator("main img, main script")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, view


def test_the_api_is_documented_offline(page, client):
    page.goto("/docs")
    routes = sum(map(len, client.get("/openapi.json").json()["paths"].values()))
    expect(page.locator(".route")).to_have_count(routes)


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
