import zipfile

from kb.corpus.sources import read_documents

ODT = """<office:document-content xmlns:office="{0}office:1.0" xmlns:text="{0}text:1.0"
  xmlns:style="{0}style:1.0">
<office:automatic-styles><style:style style:name="T1" style:family="text">
<style:text-properties text:display="none"/></style:style></office:automatic-styles>
<office:body><office:text>
<text:p>The supplier <text:span text:style-name="T1">secretly </text:span>delivers.</text:p>
<text:section text:display="none"><text:p>A secret section.</text:p></text:section>
</office:text></office:body></office:document-content>""".format("urn:oasis:names:tc:opendocument:xmlns:")


def text_of(path):
    (document,) = read_documents(path)
    return document.text


def test_rtf_is_read_as_it_is_shown(tmp_path):
    path = tmp_path / "form.rtf"
    path.write_bytes(
        rb"{\rtf1\ansi\viewkind4 The {\v secr\'e9t {\b bold} }supplier \v note\u233? \v0 delivers.\par}"
    )
    assert text_of(path) == "The supplier delivers."


def test_odt_is_read_as_it_is_shown(tmp_path):
    with zipfile.ZipFile(tmp_path / "form.odt", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        package.writestr("content.xml", ODT)
    assert text_of(tmp_path / "form.odt") == "The supplier delivers."
