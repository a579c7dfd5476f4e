"""A document's text cannot steer the terminal."""

import re

from kb import Document
from tests import sample

ESCAPES = "\x1b]0;owned\x07\x9b2J"


def test_no_format_lets_control_characters_through(new_base, kb):
    base = new_base()
    base.build(
        [Document(f"{d.id}{ESCAPES}", d.text.replace(". ", f" {ESCAPES}. ")) for d in sample.documents(4)],
        language="en",
    )
    searches = [["search", "judge", "--format", each] for each in ("trec", "jsonl")]
    for command in [*searches, ["export", "-", "--as", "csv"]]:
        printed = kb(*command, "--kb", base.name).stdout
        assert "owned" in printed
        assert not re.search("[\x07\x1b\x9b]", printed)
