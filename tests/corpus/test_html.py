import pytest

from kb import limits
from kb.errors import InputError, LimitError

PAGE = """<!DOCTYPE html><title>Oil &amp; gas</title><style>p {}</style>
<body class="sidebar"><header>The Daily</header><nav>Home</nav><script>track("<p>")</script>
<div><a href="/a">World</a> | <a href="/b">Sport</a></div><div class="cookie-banner">We use cookies</div>
<div class="menu"><h1><a href="#top">Prices</a></h1>
<p>AT&amp;T and <a href="/y">Yu<b>kos</b></a>
   rose.<!-- check --><p hidden>Draft<p>One<br>line<br> <br>Next
<pre><code>x = 1</code></pre><table><tr><td>oil<td>gas</table></div><footer>Imprint</footer>"""


def test_a_page_gives_its_prose(read):
    (document,) = read("a.html", PAGE)
    assert document.title == "Oil & gas"
    assert document.text.split("\n\n") == ["Prices", "AT&T and Yukos rose.", "One line", "Next", "oil", "gas"]


def test_only_the_main_part_is_read_where_one_is_marked(read):
    assert read("a.html", "<p>Subscribe</p><main><p>News</p></main>")[0].text == "News"


@pytest.mark.parametrize(
    ("head", "saved_as", "option"),
    [
        ("", "utf-8", None),
        ("", "utf-16", None),
        ("", "cp1252", "cp1252"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">', "cp1252", None),
    ],
)
def test_a_page_is_decoded_as_it_says(read, head, saved_as, option):
    assert read("a.html", f"{head}<p>café".encode(saved_as), encoding=option)[0].text == "café"


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-16-le"])
def test_an_undeclared_encoding_is_never_garbled(read, saved_as):
    with pytest.raises(InputError, match="encoding=NAME"):
        read("a.html", "<p>It’s".encode(saved_as))


def test_nesting_is_read_up_to_the_limit(read):
    assert read("a.html", "<div>" * 2000 + "deep")[0].text == "deep"
    with pytest.raises(LimitError, match="nests"):
        read("a.html", "<div>" * (limits.HTML_NESTING + 1))
