from kb.corpus.formats.pages import Line, flow


def body(*texts, top=0.15):
    return [Line(text, top + 0.02 * row, 10) for row, text in enumerate(texts)]


def test_a_header_that_changes_is_known_by_its_page_number():
    pages = [
        [Line(f"{name} {number}", 0.05, 10), *body(f"{name} rose", f"in {name}land.")]
        for number, name in enumerate(["Oil", "Gas", "Coal"], 11)
    ]
    assert flow(pages) == "Oil rose in Oilland.\n\nGas rose in Gasland.\n\nCoal rose in Coalland."


def test_pages_of_one_line_keep_it():
    assert flow([body("Item 1 is sold."), body("Item 2 is sold.")]) == "Item 1 is sold.\n\nItem 2 is sold."


def test_a_sentence_runs_on_into_the_next_column():
    assert (
        flow([body("Oil", "and", "gas", top=0.7) + body("both", "rose.", top=0.3)])
        == "Oil and gas both rose."
    )


def test_entries_of_the_contents_are_dropped():
    assert flow([body("Contents", "Prices . . . . . . . 3", top=0.4)]) == "Contents"


def test_japanese_lines_join_without_a_space():
    assert flow([body("日本の経", "済")]) == "日本の経済"
