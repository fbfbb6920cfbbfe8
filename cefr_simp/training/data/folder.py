"""A dataset's folder: a rerun replaces the files that it wrote, and no others."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cefr_simp.batch.journal import Journal, open_journal
from cefr_simp.errors import InputError
from cefr_simp.files.writing import check_output, json_line, replacing
from cefr_simp.store import digest
from cefr_simp.training.data.dataset import FILES, SPLITS, Dataset

_NAMES = [name.format(split) for name in FILES.values() for split in SPLITS]


@contextmanager
def open_folder(folder: Path, job: str, corpora: Sequence[Path], force: bool) -> Iterator[Journal]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    with open_journal(folder / "README.md", job, corpora, force) as journal:
        for name in _NAMES:
            path = folder / name
            is_ours = path.is_file() and journal.finished.get(digest([name, path.read_bytes()])) is not None
            check_output(path, corpora, force, is_ours)
        yield journal


def write_folder(folder: Path, journal: Journal, dataset: Dataset, card: str) -> None:
    for name in _NAMES:
        content = "".join(map(json_line, dataset.rows[name])).encode()
        journal.finished.put(digest([name, content]), "written")
        with replacing(folder / name) as draft:
            draft.write_bytes(content)
    with journal.whole_file() as draft:
        draft.write_text(card, encoding="utf-8")
    if dataset.kept:
        journal.mark_worth_keeping()
