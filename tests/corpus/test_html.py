import pytest

from kb import limits
from kb.errors import InputError, LimitError

PAGE = """<!DOCTYPE html><title>Oil &amp; gas</title><style>p {}</style>
<body class="sidebar"><header>The Daily</header><nav>Home</nav><script>track("<p>")</script>
<div class="cookie-banner">We use cookies</div>
<div class="menu"><h1><a href="#top">Prices</a></h1>
<p>AT&amp;T and <a href="/y">Yu<b>kos</b></a>
   rose.<!-- check --><p hidden>Draft<p>One<br>line<br> <br>Next
<pre><code>x = 1</code></pre><table><tr><td>oil<td>gas</table></div><footer>Imprint</footer>"""


def test_a_page_gives_its_prose(read):
    (document,) = read("a.html", PAGE)
    assert document.title == "Oil & gas"
    assert document.text.split("\n\n") == ["Prices", "AT&T and Yukos rose.", "One line", "Next", "oil", "gas"]


ARTICLE = "".join(
    f"<p>The otter of river {n} eats fish and crabs, and sleeps in a holt by day.</p>" for n in range(12)
)
MENU = "<div><ul>" + '<li><a href="/a">World news</a>' * 9 + "</ul></div>"


@pytest.mark.parametrize("around", ["%s", f"{MENU}<main>{ARTICLE}%s{ARTICLE}</main>"], ids=["short", "long"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<aside class="warning"><p>Otters bite.</p></aside><aside>Buy now</aside>', "Otters bite."),
        ('<div hidden="until-found"><p>Otters swim.</p></div>', "Otters swim."),
        ('<section id="menu"><h2>Soups</h2><p>Leek and potato</p></section>', "Soups|Leek and potato"),
        (
            '<p>They eat:</p><ul><li><a href="/1">Eel</a><li><a href="/2">Perch</a></ul>',
            "They eat:|Eel|Perch",
        ),
        (
            '<h3><button aria-controls="a" aria-expanded>Why?</button></h3><p id="a" hidden>Food.',
            "Why?|Food.",
        ),
        ('<h2>Diet<span class="mw-editsection">[edit]</span></h2><p>Fish.', "Diet|Fish."),
        (
            "<p>anaemia<sup>12</sup>, CO<sub>2</sub> a m<sup>2</sup><sup><a>[3]</a></sup>",
            "anaemia¹², CO2 a m²",
        ),
    ],
)
def test_content_is_told_from_furniture(read, around, markup, expected):
    page = '<html><head><title/><script src="a.js"/></head><body>' + around % markup
    paragraphs = read("a.xhtml", page)[0].text.split("\n\n")
    assert "|".join(each for each in paragraphs if not each.startswith("The otter of")) == expected


@pytest.mark.parametrize(
    ("head", "saved_as", "option"),
    [
        ("", "utf-8", None),
        ("", "utf-16", None),
        ("", "cp1252", "cp1252"),
        ("", "cp1252", None),
        ('<meta charset="iso-8859-1">', "utf-8", None),
        ('<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">', "cp1252", None),
    ],
)
def test_a_page_is_decoded_as_it_says(read, head, saved_as, option):
    assert read("a.html", f"{head}<p>café</p>".encode(saved_as), encoding=option)[0].text == "café"


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-16-le"])
def test_a_false_declaration_is_never_garbled(read, saved_as):
    with pytest.raises(InputError, match="encoding=NAME"):
        read("a.html", "<meta charset=utf-8><p>It’s".encode(saved_as))


def test_nesting_is_read_up_to_the_limit(read):
    assert read("a.html", "<div>" * 2000 + ARTICLE)[0].text.count("otter") == 12
    assert read("a.html", "<table>" + "<tr><td><font>oil" * 20_000)[0].text.count("oil") == 20_000
    for deep in ["<div>" * (limits.HTML_NESTING + 1), "<dd><li>oil " * 20_000]:
        with pytest.raises(LimitError, match="nests"):
            read("a.html", deep)
