"""Time and memory for documents of 10 and 100 pages.

    python -m eval.documents [DATA] [--pages 10 100] [--only files|simplify]

DATA is a folder whose JSONL files hold Swedish text, by default training/sv. `files` reads each format and
writes it with every paragraph changed. `simplify` is a whole offline run on a .docx, to A2.
"""

import argparse
import html
import json
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, count, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import docx
import psutil
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from cefr_simp import documents
from cefr_simp.languages import get_language
from cefr_simp.parsing.sentences import split_sentences

ROOT = Path(__file__).parents[1]
WORDS_A_PAGE = 400
SENTENCES_A_PARAGRAPH = 4
SUFFIXES = (".txt", ".md", ".html", ".docx", ".pdf")


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def sentences_in(folder: Path) -> list[str]:
    """Each once, since a repeated sentence would come from a cache."""
    lines = (line for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines())
    found = {
        " ".join(span.text.split())
        for line in lines
        for text in strings_in(json.loads(line))
        for span in split_sentences(text, get_language("sv"))
        if span.text[0].isupper() and span.text.endswith(".") and len(span.text.split()) > 3
    }
    if not found:
        raise SystemExit(f"{folder} has no JSONL file with sentences.")
    return random.Random(0).sample(sorted(found), len(found))


def paragraphs_for(pages: int, sentences: list[str]) -> list[str]:
    """When the sentences run out, they come again with a year added."""
    stream = chain(sentences, (f"{each[:-1]} år {year}." for year in count(1990) for each in sentences))
    paragraphs, words = [], 0
    while words < pages * WORDS_A_PAGE:
        paragraphs.append(" ".join(islice(stream, SENTENCES_A_PARAGRAPH)))
        words += len(paragraphs[-1].split())
    return paragraphs


def build(path: Path, paragraphs: list[str]) -> Path:
    """With one word of each paragraph in bold."""
    parts = [text.split(" ", 2) for text in paragraphs]
    tagged = ["{} <b>{}</b> {}".format(*map(html.escape, each)) for each in parts]
    if path.suffix == ".docx":
        document = docx.Document()
        for first, bold, rest in parts:
            paragraph = document.add_paragraph(f"{first} ")
            paragraph.add_run(bold).bold = True
            paragraph.add_run(f" {rest}")
        document.save(str(path))
    elif path.suffix == ".pdf":
        style = getSampleStyleSheet()["BodyText"]
        SimpleDocTemplate(str(path)).build([Paragraph(text, style) for text in tagged])
    else:
        blocks = {
            ".txt": paragraphs,
            ".md": ["{} **{}** {}".format(*each) for each in parts],
            ".html": [f"<p>{text}</p>" for text in tagged],
        }
        path.write_text("\n\n".join(blocks[path.suffix]), encoding="utf-8")
    return path


def read_and_write(path: Path) -> None:
    document = documents.read_document(path)
    texts = [f"Så här: {paragraph.text.replace(' och ', ' samt ')}" for paragraph in document.paragraphs]
    document.write(path.with_name(f"{path.name}-out{document.suffixes[0]}"), texts)


def simplify(path: Path) -> None:
    documents.simplify_file(path, path.with_name(f"simple-{path.name}"), "A2")


def measure(work: Callable[[Path], None], warm_up: Path, path: Path) -> dict[str, float]:
    """Runs in a process of its own. The warm-up loads the libraries and models."""
    work(warm_up)
    process, ended = psutil.Process(), Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not ended.wait(0.02):
            sizes.append(process.memory_info().rss)

    Thread(target=watch, daemon=True).start()
    start = time.process_time()
    work(path)
    seconds = time.process_time() - start
    ended.set()
    peak = max(*sizes, process.memory_info().rss)
    return {
        "cpu_seconds": round(seconds, 2),
        "peak_mb": round(peak / 1e6),
        "added_mb": round((peak - sizes[0]) / 1e6),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=ROOT / "training" / "sv")
    parser.add_argument("--pages", nargs="+", type=int, default=[10, 100])
    parser.add_argument("--only", choices=["files", "simplify"])
    arguments = parser.parse_args()
    sentences = sentences_in(arguments.data)
    cases = [*(("files", read_and_write, suffix) for suffix in SUFFIXES), ("simplify", simplify, ".docx")]
    rows = []
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        for name, work, suffix in (case for case in cases if arguments.only in (None, case[0])):
            for pages in arguments.pages:
                warm_up = build(Path(folder, f"warm-{pages}{suffix}"), paragraphs_for(1, sentences[::-1]))
                path = build(Path(folder, f"{pages}{suffix}"), paragraphs_for(pages, sentences))
                figures = pool.submit(measure, work, warm_up, path).result()
                rows.append({"work": name, "format": suffix, "pages": pages, **figures})
                print(rows[-1], flush=True)
    results = ROOT / "eval" / "results"
    results.mkdir(exist_ok=True)
    record = {"format": "cefr-simp/eval-documents/1", "rows": rows}
    (results / "documents.json").write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
