"""Small files that each stand for a way in which real ones were misread."""

from pathlib import Path

import pytest

from kb.corpus.sources import read_documents
from kb.language.analyzer import Analyzer
from kb.language.tokens import Tag

FILES = Path(__file__).parents[1] / "fixtures/files"
TEXTS = {
    "tickets.csv": "The printer jams on the second tray.|Toner & drum were replaced.|"
    "The laptop's battery swells.|See the warranty.",
    "stamped.pdf": "Bees find flowers by colour and by scent. We trained forty colonies in a glass house and "
    "filmed every visit. The workers learned the new scent faster when the temperature of the hive was "
    "steady. Older workers kept the memory for a week.",
    "wiki.html": "Otter|Diet|Otters eat fish and crabs.|Range|They live beside rivers.",
    "feedback.xlsx": "The hotel room had no towel.|The waiter forgot the soup.",
    "plants.html": "Hedge plants|The following shrubs suit a clay soil:|Hawthorn|Blackthorn|Hazel",
    "faq.html": "Questions|How do I cancel my subscription?|Open the billing page and choose the refund "
    "option.|When does the parcel arrive?|Within three days.",
    "guide.md": "Backups|Data loss|A restore overwrites the database and every snapshot.|Linux|"
    "The daemon writes the archive to the disk.",
    "preprint.pdf": "We measured the effect of drought on the soil moisture of twelve upland farms. The rate "
    "of evaporation doubled in August, and the winter wheat lost a third of its yield. Farms with a cover "
    "crop kept more water in the root zone than farms with bare ground.",
    "draft.pdf": "The board approved the budget for the new water treatment plant at the edge of the town.|"
    "Work on the pipeline starts in spring.",
    "library.ris": "Road salt reaches the river in spring.|Ship noise masks the song of whales.",
    "notes.txt": "The plumber replaced the valve in the cellar.\r\n",
    "old.html": "The baker’s café sells a pastry.",
    "note.tex": "Glaciers|The glacier lost mass in summer.",
    "school.pdf": "يدرس الطلاب علاج الأمراض",
    "cols.pdf": "The orchard grows apples and pears on a southern slope. Frost rarely harms the blossom.|"
    "The dairy keeps forty cows and sells cheese at the market. Milk prices fell last winter.",
    "sym.docx": "The drug blocks TNF-α in the joint.",
    "export.docx": "Inspection report|The crane has a worn cable and a cracked pulley.",
    "form.docx": "The supplier delivers the timber.",
    "minutes.docx": "The committee approved the new library.",
    "sales.xlsm": "The shop sold a kettle.",
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_file_gives_its_content_and_nothing_else(name):
    texts = [document.text.replace("\n\n", "|") for document in read_documents(FILES / name)]
    assert "|".join(texts) == TEXTS[name]


@pytest.mark.parametrize(
    ("name", "kept", "gone"),
    [
        ("paper.txt", {"memory", "skill", "nap"}, {"Marlowe", "KT", "Med", "References"}),
        ("review.pdf", {"anaemia", "iron", "transfusion"}, {"anaemia¹²", "iron³"}),
        ("mixed.jsonl", {"lorry", "Fahrer"}, {"ist", "und", "der", "Der", "die", "Die", "das", "Das"}),
    ],
)
def test_only_content_gives_nouns(name, kept, gone):
    nouns = set()
    for document in read_documents(FILES / name):
        tokens = Analyzer("en").analyze([document.text])
        places = zip(tokens.start, tokens.end, tokens.tag, strict=True)
        nouns |= {document.text[start:end] for start, end, tag in places if tag <= Tag.PROPN}
    assert kept <= nouns
    assert not gone & nouns
