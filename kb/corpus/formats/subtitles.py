"""The spoken text of SubRip and WebVTT subtitles."""

import re
from html import unescape
from itertools import groupby

from kb.corpus.files import File, read_text
from kb.corpus.prose import Prose, join_paragraphs

_CUE = re.compile(r"^ *[\d:.,]+ *--> *\d.*((?:\n.+)*)", re.MULTILINE)
_STYLING = re.compile(r"<[^<>\n]*>|\{\\[^{}]*\}")


def read_subtitles(file: File, encoding: str | None) -> Prose:
    """Return the cues as one running text. A line that the next cue repeats, as it scrolls, counts once."""
    cues = _CUE.findall(read_text(file, encoding))
    lines = filter(
        None, (unescape(_STYLING.sub("", line)).strip() for cue in cues for line in cue.split("\n"))
    )
    return Prose(join_paragraphs([" ".join(line for line, _ in groupby(lines) if not line.isdigit())]))
