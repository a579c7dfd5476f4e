import pytest

from kb.errors import InputError

PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"


def line(y, text, size=10):
    return f"BT /F {size} Tf 72 {y} Td ({text}) Tj ET\n"


def page(number, *lines):
    """A page whose footer is drawn first, as word processors do."""
    body = "".join(line(700 - 12 * row, text) for row, text in enumerate(lines))
    return line(40, f"Page {number} of 3") + line(760, "Annual Report 2004") + body


def pdf(*pages):
    font = "<< /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for content in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font {font} >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode("cp1252")


def test_words_are_whole_and_page_furniture_is_gone(read):
    report = pdf(
        page(1, "The govern-", "ment set a long-", "term goal for COVID-", "19 and for infra-"),
        page(2, "structure in the long-term plan", "of M¨oller, a pro-", "European."),
        page(3, "Prices rose.", "Rates fell."),
    )
    assert read("a.pdf", report)[0].text == (
        "The government set a long-term goal for COVID-19 and for infrastructure in the long-term plan "
        "of Möller, a pro-European.\n\nPrices rose. Rates fell."
    )


def test_a_heading_is_no_part_of_a_sentence(read):
    content = line(500, "Prices", size=14) + line(488, "Oil rose") + line(476, "in May.")
    assert read("a.pdf", pdf(content))[0].text == "Prices\n\nOil rose in May."


def test_a_scan_is_named(read, notes):
    with pytest.raises(InputError, match=r"a\.pdf has no text: it is probably a scan"):
        read("a.pdf", pdf(PICTURE))
    assert read("a.pdf", pdf(line(500, "Cover"), PICTURE, ""))[0].text == "Cover"
    assert notes.messages[0].endswith("no text on 1 of its 3 pages: 2.")


def test_a_file_that_is_no_pdf_is_named(read):
    with pytest.raises(InputError, match=r"a\.pdf is damaged"):
        read("a.pdf", "<html>Not found</html>")


def test_a_footnote_does_not_part_a_word(read):
    first = (
        line(700, "The bees felt the") + line(688, "rising temper-") + line(200, "1 See the annex.", size=8)
    )
    text = read("a.pdf", pdf(first, line(700, "ature of the hive.")))[0].text
    assert text == "The bees felt the rising temperature of the hive.\n\n1 See the annex."


def test_a_level_watermark_is_dropped(read):
    pages = [
        line(500, f"{name} rose") + line(488, "in May.") + line(400, "DRAFT", 60) for name in ["Oil", "Gas"]
    ]
    assert read("a.pdf", pdf(*pages))[0].text == "Oil rose in May.\n\nGas rose in May."


def test_numbers_that_count_no_lines_stay(read):
    texts = ["12 farms and", "13 mills lost", "a third of", "40 tons."]
    assert read("a.pdf", pdf("".join(line(500 - 12 * n, text) for n, text in enumerate(texts))))[
        0
    ].text == " ".join(texts)
