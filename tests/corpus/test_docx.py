import pytest

from kb import limits
from kb.errors import InputError, LimitError

SPACES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="m" xmlns:r="r"'
STYLES = """<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Tip"><w:basedOn w:val="Hint"/></w:style>"""
TRACKED = """<w:p><w:r><w:t>COVID</w:t><w:noBreakHyphen/><w:t>19</w:t><w:tab/></w:r>
<w:del><w:r><w:delText>fell</w:delText></w:r></w:del><w:ins><w:r><w:t>rose</w:t></w:r></w:ins>
<w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom><w:r><w:instrText>PAGEREF</w:instrText></w:r>
<w:r><w:pict><w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent></w:pict></w:r></w:p>"""


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def links(**targets):
    each = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f"<Relationships>{''.join(each)}</Relationships>"


@pytest.fixture
def docx(zipped):
    return lambda body, note="": zipped(
        {
            "_rels/.rels": links(officeDocument="/word/main.xml"),
            "word/_rels/main.xml.rels": links(
                styles="s.xml", footnotes="f.xml", header="h.xml", aFChunk="c.rtf"
            ),
            "word/main.xml": f"<w:document {SPACES}><w:body>{body}</w:body></w:document>",
            "word/s.xml": f"<w:styles {SPACES}>{STYLES}</w:styles>",
            "word/f.xml": f"<w:footnotes {SPACES}>{note}</w:footnotes>",
            "word/h.xml": f"<w:hdr {SPACES}>{paragraph(run('Confidential'))}</w:hdr>",
        }
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (TRACKED, "COVID-19 rose\n\nBoxed"),
        (f"<w:tbl><w:tr><w:tc>{paragraph(run('café'))}</w:tc></w:tr></w:tbl>", "café"),
        (paragraph(run("anaemia"), run("12", '<w:vertAlign w:val="superscript"/>')), "anaemia¹²"),
        (paragraph(run("5 "), "<m:oMath><m:r><m:t>μ</m:t></m:r></m:oMath>", run("g")), "5 μg"),
        (paragraph(run("Fill in"), run("Shown", '<w:vanish w:val="0"/>'), style="Tip"), "Shown"),
        (paragraph(run("Prices 1"), style="Verzeichnis1") + paragraph(run("Prices")), "Prices"),
    ],
)
def test_a_document_reads_as_it_is_shown(read, docx, body, expected):
    assert read("a.docx", docx(body, note=paragraph(run("Note"))))[0].text == f"{expected}\n\nNote"


def test_an_embedded_file_that_is_not_read_is_named(read, docx, notes):
    assert read("a.docx", docx(paragraph(run("Oil")) + '<w:altChunk r:id="aFChunk"/>'))[0].text == "Oil"
    assert "a.docx embeds 1 file" in notes.messages[0]


def test_a_cut_file_is_named(read, docx):
    with pytest.raises(InputError, match=r"a\.docx is damaged"):
        read("a.docx", docx(TRACKED)[:-50])


def test_unpacked_size_is_limited(read, docx, monkeypatch):
    monkeypatch.setattr(limits, "PACKED_MARKUP_BYTES", 100)
    with pytest.raises(LimitError, match="unpacks"):
        read("a.docx", docx(TRACKED))
