"""The Reading row: the words kept of saved pages, how many ordinary files are read, and how fast."""

import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

import pypdfium2
import trafilatura
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from lxml import html

from benchmarks.harness import Bench, in_turns, records, report
from kb.corpus.options import ReadOptions
from kb.corpus.sources import read_documents
from kb.errors import InputError
from kb.util.workers import Workers, start_workers

TIMED_BYTES, MOST_COPIES = 4_000_000, 200
PAGE_CHARACTERS = 3_000  # For formats that have no pages.
TEXT_COLUMNS = {  # Tables of figures, in which a user has to say what the text is.
    "docl_csv-semicolon.csv": "Company",
    "docl_xlsx_02_sample_sales_data.xlsm": "Product",
    "unst_stanley-cups-utf-16.csv": "Team",
    "unst_simple.zip": "Team",
    "unst_vodafone.xlsx": "Topic",
}
WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


def run(bench: Bench) -> None:
    if bench.wanted(["web-pages"]):
        score_pages(unpacked(bench, "web-pages"))
    if bench.wanted(["real-files"]):
        count_files(sorted(unpacked(bench, "real-files").iterdir()))
    if bench.wanted(["speed"]):
        time_formats(bench)


def unpacked(bench: Bench, name: str) -> Path:
    with tarfile.open(bench.data / f"{name}.tar.xz") as archive:
        archive.extractall(folder := bench.folder(), filter="data")
    return folder


def read(path: Path) -> str:
    return "\n".join(document.text for document in read_documents(path, options_for(path)))


def options_for(path: Path) -> ReadOptions:
    return ReadOptions(text_columns=(TEXT_COLUMNS[path.name],) if path.name in TEXT_COLUMNS else ())


def all_text(path: Path) -> str:
    return " ".join(html.fromstring(path.read_text("utf-8")).itertext())


def score_pages(folder: Path) -> None:
    def scores(extract: Callable[[Path], str], page: Path) -> tuple[float, float, float]:
        texts = extract(page), all_text(folder / "expected" / page.name)
        kept, article = (Counter(WORD.findall(text.lower())) for text in texts)
        common = (kept & article).total()
        return common / max(kept.total(), 1), common / article.total(), 2 * common / (kept + article).total()

    systems = {
        "kb": read,
        "trafilatura alone": lambda page: (
            trafilatura.extract(page.read_bytes(), include_comments=False) or ""
        ),
        "All of the page": all_text,
    }
    pages = sorted((folder / "pages").iterdir())
    report(
        f"Reading: the words kept of {len(pages)} saved pages",
        ["System", "Precision", "Recall", "F1"],
        (
            [name, *map(mean, zip(*(scores(extract, page) for page in pages), strict=True))]
            for name, extract in systems.items()
        ),
    )


def refusal(path: Path) -> str:
    try:
        return "" if read(path).strip() else "No text."
    except InputError as error:
        return str(error).replace(f"{path.parent}/", "")[:110]


def count_files(paths: list[Path]) -> None:
    refused = [[path.name, reason] for path in paths if (reason := refusal(path))]
    report(
        f"Reading: {len(paths) - len(refused)} of {len(paths)} files are read", ["Refused", "Why"], refused
    )


def news_as_records(bench: Bench) -> Iterator[Path]:
    """Write BBC News in the record formats of which there is no large real file."""
    texts, folder = [each["text"] for each in records(bench.corpus("bbc"))], bench.folder()
    write_parquet(Table.from_pydict({"text": Array(texts, DataType.string())}), folder / "news.parquet")
    opening = "From desk@example.org Mon May  3 10:00:00 2004\nFrom: desk@example.org\nSubject: News\n\n"
    (folder / "news.mbox").write_text("".join(f"{opening}{text}\n\n" for text in texts), "utf-8")
    return folder.iterdir()


def time_formats(bench: Bench) -> None:
    real = [*unpacked(bench, "real-files").iterdir(), *(unpacked(bench, "web-pages") / "pages").iterdir()]
    by_suffix = defaultdict(list)
    for path in sorted([*real, *news_as_records(bench)]):
        if not refusal(path) and (path.suffix != ".csv" or path.name not in TEXT_COLUMNS):
            by_suffix[path.suffix].append(path)
    with start_workers() as workers:
        report(
            f"Reading: speed on {workers.count} cores",
            ["Format", "Files", "MB a second", "Pages a second"],
            ([suffix, *speed(paths, bench.folder(), workers)] for suffix, paths in sorted(by_suffix.items())),
        )


def speed(paths: list[Path], folder: Path, workers: Workers) -> list[object]:
    """Time copies of some files, with workers that have started."""
    size = sum(path.stat().st_size for path in paths)
    copies = min(-(-TIMED_BYTES // size), MOST_COPIES)
    for copy in range(copies):
        for path in paths:
            (folder / f"{copy}-{path.name}").write_bytes(path.read_bytes())
    if paths[0].suffix == ".pdf":
        pages = float(sum(len(pypdfium2.PdfDocument(path)) for path in paths))
    else:
        pages = sum(len(read(path)) for path in paths) / PAGE_CHARACTERS
    options = options_for(paths[0])
    (taken,) = in_turns(lambda: sum(1 for _ in read_documents(folder, options, workers=workers)), rounds=2)
    return [copies * len(paths), f"{copies * size / taken / 1e6:.1f}", f"{copies * pages / taken:,.0f}"]
