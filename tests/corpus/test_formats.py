"""The formats that need no file of tests of their own."""

import json
from datetime import date

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

from kb import limits
from kb.corpus.sources import read_documents
from kb.errors import InputError, LimitError

ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ["office", "text", "table"]
)
LATEX = r"""\documentclass{article}\title{On \emph{ice}}\author{Jan Doe}\begin{document}\maketitle
TNF-$\alpha$ costs 5\% \citep[see][p.~3]{li}, caf\'e $x_i^2$ aside. % A remark
\begin{equation}a=b\end{equation}
\begin{figure}[ht]\includegraphics[width=3cm]{a.png}\caption{A glacier}\end{figure}
\begin{tabular}{ll}snow & firn\end{tabular}\begin{itemize}\item \href{http://a.b}{Melt}\end{itemize}
\begin{verbatim}print(x)\end{verbatim}\begin{thebibliography}{9}\bibitem{li} Li.\end{thebibliography}
\end{document}"""
RST = """Ice
===

See :ref:`the guide <start>` and ``nginx`` with ``f(x)`` [1]_.

.. versionchanged:: 2.0
   Snow is kept.

.. code-block:: python
   :linenos:

   import os

.. warning:: Ice melts.

.. include:: other.rst

.. a comment
"""
VTT = """WEBVTT\n\nNOTE made by hand\n\nfirst\n00:01.000 --> 00:02.000 align:left\n<v Jan>Salt &amp; road
\nsecond\n00:02.000 --> 00:03.000\nSalt &amp; road\n<i>grit</i> melt ice.\n"""
NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "source": ["# Ice\n", "It *melts*."]},
        {"cell_type": "code", "source": "import os", "outputs": []},
    ]
}
JATS = """<!DOCTYPE article SYSTEM "jats.dtd"><article><front><journal-meta><journal-title>Ice</journal-title>
</journal-meta><article-meta><title-group><article-title>Salt</article-title></title-group>
<pub-date><year>2004</year></pub-date><abstract><p>It melts.</p></abstract></article-meta></front>
<body><sec><title>Roads</title><p>Use grit<xref ref-type="bibr">3</xref> a m<sup>2</sup>.</p></sec></body>
<back><ref-list><ref>Li 1999</ref></ref-list></back></article>"""
MAIL = """From: Jan <jan@example.org>
Subject: =?utf-8?q?Caf=C3=A9?=
Date: Mon, 3 May 2004 10:00:00 +0200
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/html; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

<p>The caf=E9 is <b>shut</b>.</p>
--b
Content-Disposition: attachment; filename=menu.txt

Soup
--b--
"""


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tex", LATEX, "On ice|TNF-α costs 5%, café aside.|A glacier|snow|firn|Melt"),
        ("a.rst", RST, "Ice|See the guide and nginx with .|Snow is kept.|Ice melts."),
        ("a.vtt", VTT, "Salt & road grit melt ice."),
        (
            "a.srt",
            "1\r\n00:00:01,000 --> 00:00:02,000\r\nSalt\r\n\r\n2\r\n0:0:2,0 --> 0:0:3,0\r\nmelts.",
            "Salt melts.",
        ),
        ("a.ipynb", json.dumps(NOTEBOOK), "Ice|It melts."),
        ("a.rtf", r"{\rtf1\ansi Caf\'e9 anaemia{\super 12}\par CO{\sub 2}}", "Café anaemia¹²|CO2"),
        ("a.nxml", JATS, "Salt|It melts.|Roads|Use grit³ a m²."),
        (
            "a.rss",
            "<rss><channel><item><title>A</title><description>&lt;p>B&lt;/p></description></item></channel></rss>",
            "A|B",
        ),
    ],
)
def test_markup_is_not_prose(read, name, content, expected):
    (document,) = read(name, content)
    assert document.content.replace("\n\n", "|") == expected


@pytest.fixture
def open_document(zipped):
    return lambda kind, body: zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {ODF}><office:body><office:{kind}>{body}"
            f"</office:{kind}></office:body></office:document-content>",
        }
    )


def test_an_open_document_text(read, open_document):
    body = "<text:h>Ice</text:h><text:list><text:list-item><text:p>Snow</text:p></text:list-item></text:list>"
    assert read("a.odt", open_document("text", body))[0].text == "Ice\n\nSnow"


def test_a_book_is_read_in_the_order_of_its_spine(read, zipped):
    items = "".join(f'<item id="{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in "ab")
    book = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="o.opf"/></rootfiles>'
        "</container>",
        "o.opf": f"<package><manifest>{items}</manifest>"
        '<spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
        "a.xhtml": "<html><body><p>End</p></body></html>",
        "b.xhtml": "<html><body><p>Start</p></body></html>",
    }
    assert read("a.epub", zipped(book))[0].text == "Start\n\nEnd"


def test_slides(read, zipped):
    office, package = (
        f"http://schemas.openxmlformats.org/{each}/2006" for each in ["officeDocument", "package"]
    )
    spaces = " ".join(
        f'xmlns:{p}="http://schemas.openxmlformats.org/{n}ml/2006/main"'
        for p, n in [("p", "presentation"), ("a", "drawing")]
    )
    link = f'<Relationships xmlns="{package}/relationships">'
    link += f'<Relationship Id="1" Type="{office}/relationships/%s" Target="%s"/></Relationships>'
    deck = {
        "_rels/.rels": link % ("officeDocument", "ppt/presentation.xml"),
        "ppt/_rels/presentation.xml.rels": link % ("slide", "s.xml"),
        "ppt/presentation.xml": f'<p:presentation {spaces} xmlns:r="{office}/relationships">'
        '<p:sldIdLst><p:sldId r:id="1"/></p:sldIdLst></p:presentation>',
        "ppt/s.xml": f"<p:sld {spaces}><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>Ice</a:t></a:r></a:p>"
        "</p:txBody></p:sp></p:spTree></p:cSld></p:sld>",
    }
    assert read("a.pptx", zipped(deck))[0].text == "Ice"


def sheet(name, *rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        kind, attribute = ("date", "date-value") if isinstance(value, date) else ("float", "value")
        return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return f'<table:table table:name="{name}">{body}</table:table>'


def test_a_row_is_a_record_with_typed_fields(read, open_document, notes):
    rows = [["Export"], ["ID", "Text", "day", "stars", "price"], [7, "Oil", date(2004, 5, 3), 4, 1.5]]
    (document,) = read(
        "a.ods", open_document("spreadsheet", sheet("Sums", ["total"], [3]) + sheet("May", *rows))
    )
    assert (document.id, document.text) == ("7", "Oil")
    assert json.dumps(document.fields) == '{"day": "2004-05-03", "stars": 4, "price": 1.5}'
    assert document.source.endswith('a.ods, sheet "May", row 3')
    assert 'sheet "Sums" has no column "text"' in notes.messages[0]


@pytest.mark.parametrize("name", ["sums.ods", "pom.xml"])
def test_a_file_without_documents_stops_reading_only_if_it_is_named(write, open_document, notes, name):
    sums = open_document("spreadsheet", sheet("Sums", ["total"], [3]))
    path = write(name, sums if name == "sums.ods" else "<project/>")
    assert list(read_documents(path.parent, progress=notes)) == []
    assert name in notes.messages[0]
    with pytest.raises(InputError, match=name):
        list(read_documents(path))


def test_parquet(tmp_path, monkeypatch):
    days = Array([12541], DataType.int32()).cast(DataType.date32())
    table = Table.from_pydict({"text": Array(["Oil " * 9999], DataType.string()), "day": days})
    write_parquet(table, path := tmp_path / "a.parquet", compression="gzip(6)")
    assert [(each.text[:4], each.fields) for each in read_documents(path)] == [
        ("Oil ", {"day": "2004-05-03"})
    ]
    monkeypatch.setattr(limits, "EXPANSION_FREE_BYTES", 0)
    monkeypatch.setattr(limits, "EXPANSION_RATIO", 2)
    with pytest.raises(LimitError, match="expands"):
        list(read_documents(path))


RIS = "TY  - JOUR\nTI  - Salt\nAB  - It melts\nthe ice.\nPY  - 2004/05//\nJO  - Ice\nER  -\n\n"
PUBMED = "\nPMID- 1\nDP  - 2004 May\nTI  - Salt\nAB  - It melts\n      the ice.\nPT  - Review\nJT  - Ice\n"
SCIENCE = "PT J\nTI Salt\nSO Ice\nAB It melts\n   the ice.\nPY 2004\nER\n\n"
BIBTEX = "@article{a, Title={{S}alt}, abstract={It \\emph{melts}\n the ice.}, year=2004, journal=ice}\n"
PUBMED_XML = """<PubmedArticle><MedlineCitation><Article><Journal><PubDate><Year>2004</Year></PubDate>
<Title>Ice</Title></Journal><ArticleTitle>Salt</ArticleTitle><Abstract><AbstractText>It <i>melts</i> the ice.
</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ris", f"Provider: A library\n{RIS}{RIS.removesuffix('ER  -' + chr(10) * 2)}"),
        ("a.txt", RIS * 2),
        ("a.nbib", PUBMED * 2),
        ("a.txt", f"FN Web of Science\r\nVR 1.0\r\n{SCIENCE * 2}EF"),
        ("a.bib", '@string{ice = "Ice"}\n' + BIBTEX + BIBTEX.replace("{a,", "{b,")),
        ("a.xml", f"<PubmedArticleSet>{PUBMED_XML * 2}</PubmedArticleSet>"),
    ],
)
def test_a_reference_is_a_document_with_its_year_and_journal(read, name, content):
    found = [(d.title, d.text, d.fields["year"], d.fields["journal"]) for d in read(name, content)]
    assert found == [("Salt", "It melts the ice.", 2004, "Ice")] * 2


def test_a_broken_bibtex_entry_is_named(read):
    with pytest.raises(InputError, match="line 1 is not a whole BibTeX entry"):
        read("a.bib", "@article{a, title={Salt\n" + BIBTEX)


def test_mail(read, notes):
    separator = "From jan@example.org Mon May  3 10:00:00 2004\n"
    first, second = read("a.mbox", f"{separator}{MAIL}\n{separator}Subject: Re\n\nFrom now on, thé.\n")
    (alone,) = read("a.eml", MAIL)
    assert first.content == alone.content == "Café\n\nThe café is shut."
    assert first.fields == {"from": "Jan <jan@example.org>", "date": "2004-05-03T10:00:00+02:00"}
    assert second.text == "From now on, thé."
    assert 'message 1 has attachments, which kb does not read: "menu.txt"' in notes.messages[0]
