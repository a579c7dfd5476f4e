import pytest

SOURCE = """---
title: "Oil: a guide"
tags: [draft]
---
# Prices {#prices}

The **oil** [price](https://example.org/a_b) of `nginx`
and C++ rose[^1] `f(x)` ![logo](logo.png) in the <script> tag.

```python
import os
```

- [x] AT&amp;T

| fuel | unit |
|---|---|

<div align="center"><b>Note</b></div>
"""


def test_syntax_and_code_are_dropped(read):
    (document,) = read("a.md", SOURCE.replace("\n", "\r\n"))
    assert document.title == "Oil: a guide"
    assert document.text.split("\n\n") == [
        "Prices",
        "The oil price of nginx and C++ rose in the tag.",
        "AT&T",
        "fuel",
        "unit",
        "Note",
    ]


def test_text_between_two_rules_is_not_front_matter(read):
    assert read("a.md", "---\nThe story begins.\n\n---\nIt ends.")[0].text == "The story begins.\n\nIt ends."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\nNote: it melts.\n\nSo does snow.\n\n---\nEnd", "Note: it melts.|So does snow.|End"),
        ("$$E=mc^2$$ is the law.\n\n$$\na=b\n$$\n\nIt costs $5 or $6.", "is the law.|It costs $5 or $6."),
        (
            "import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem value=\"a\">\n    Use the *daemon*.\n\n"
            "    ```sh\n    ls\n    ```\n  </TabItem>\n</Tabs>\n\n:::tip\nWait.\n:::\n\n    code()",
            "Use the daemon.|Wait.",
        ),
        ("anaemia<sup>12</sup>", "anaemia¹²"),
    ],
)
def test_extensions_give_all_their_prose_and_no_syntax(read, source, expected):
    assert read("a.mdx", source)[0].text.replace("\n\n", "|") == expected
