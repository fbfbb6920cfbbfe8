"""Lines up runs, gold file and references row by row, or names the rows that do not fit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cefr_simp.errors import InputError
from cefr_simp.files.kinds import suffix_of
from cefr_simp.metrics.entries import TABLE_SUFFIXES, Entry, Rows, Table, listing, read_table
from cefr_simp.records import Level


class Item(NamedTuple):
    """What every run has in common on one row."""

    label: str
    source: str
    target: Level | None
    references: tuple[str, ...]


class Corpus(NamedTuple):
    items: list[Item]
    runs: dict[str, list[Entry]]
    """Each in the order of `items`."""

    def outputs(self) -> list[list[str]]:
        return [[entry.output for entry in run] for run in self.runs.values()]


def read_corpus(
    runs: Mapping[str, Rows],
    gold: Rows | None,
    references: Sequence[str | Path],
    target: Level | None,
    encoding: str,
) -> Corpus:
    """The gold file, or else the first run, sets the order. `target` is for the rows that have none."""
    if not runs:
        raise InputError("There is nothing to evaluate. Give at least one run.")
    tables = [read_table(rows, name, "output", encoding) for name, rows in runs.items()]
    if gold is not None:
        tables.insert(0, read_table(gold, "The gold rows", "source", encoding))
    base = _without_closing_blanks(tables[0], 0) if gold is not None else tables[0]
    aligned = [_align(table, base) for table in tables]
    for field in ("source", "target", "references"):
        _check_agreement(aligned, field)
    more = [_align(read_table(path, "", "references", encoding), base).entries for path in references]

    items = []
    for index, entry in enumerate(base.entries):
        row = [table.entries[index] for table in aligned]
        given = [
            *(_first(row, "references") or ()),
            *(text for each in more for text in each[index].references),
        ]
        items.append(Item(entry.label, _first(row, "source"), _first(row, "target") or target, tuple(given)))
    if sourceless := [item.label for item in items if item.source is None]:
        raise InputError(
            f"{base.name} has no source for {listing(sourceless)}. "
            "Add the field 'source', or name the file that has the sources with --gold."
        )
    return Corpus(
        items, {name: table.entries for name, table in zip(runs, aligned[-len(runs) :], strict=True)}
    )


def name_runs(paths: Sequence[str | Path]) -> dict[str, Rows]:
    """Each by its file's name, with as many of its folders as it takes to tell the runs apart."""
    files = [Path(path).absolute() for path in paths]
    if repeated := [str(file) for file, times in Counter(files).items() if times > 1]:
        raise InputError(f"{repeated[0]} is given twice. Give each run once.")
    bare = [file.with_suffix("") if suffix_of(file) in (*TABLE_SUFFIXES, ".txt") else file for file in files]
    shown = bare if len(set(bare)) == len(bare) else files
    depth = 1
    while len({file.parts[-depth:] for file in shown}) < len(shown):
        depth += 1
    return {Path(*file.parts[-depth:]).as_posix(): path for file, path in zip(shown, paths, strict=True)}


def _align(table: Table, base: Table) -> Table:
    """By id if both have ids, and else by position."""
    own, wanted = _by_id(table), _by_id(base)
    if own and wanted:
        faults = [
            f"{fault} {listing(labels)}"
            for fault, labels in (
                ("lacks", [entry.label for key, entry in wanted.items() if key not in own]),
                ("has the unknown", [entry.label for key, entry in own.items() if key not in wanted]),
            )
            if labels
        ]
        if faults:
            raise InputError(f"{table.name} {', and '.join(faults)}. It must have the rows of {base.name}.")
        return table._replace(entries=[own[key] for key in wanted])
    table = _without_closing_blanks(table, len(base.entries))
    count, expected = len(table.entries), len(base.entries)
    if count != expected:
        unmatched = [entry.label for entry in (*base.entries[count:], *table.entries[expected:])]
        raise InputError(
            f"{table.name} has {count:,} rows and {base.name} has {expected:,}, so nothing matches "
            f"{listing(unmatched)}. Without ids, files must have the same rows in the same order."
        )
    return table


def _by_id(table: Table) -> dict[str, Entry]:
    """Empty unless every row has an id."""
    ids = Counter(entry.id for entry in table.entries if entry.id is not None)
    if repeated := [f"id {key}" for key, times in ids.items() if times > 1]:
        raise InputError(f"{table.name} has duplicate rows: {listing(repeated)}. Give each row its own id.")
    found = {entry.id: entry for entry in table.entries if entry.id is not None}
    return found if len(found) == len(table.entries) else {}


def _without_closing_blanks(table: Table, keep: int) -> Table:
    """Editors leave blank lines at the end. Within the first `keep` lines, a blank is an empty text."""
    end = len(table.entries)
    while table.is_plain_text and end > max(keep, 1):
        last = table.entries[end - 1]
        if last.source or last.output or last.references:
            break
        end -= 1
    return table._replace(entries=table.entries[:end])


def _check_agreement(tables: Sequence[Table], field: str) -> None:
    known: dict[int, tuple[str, list[str]]] = {}
    for table in tables if len(tables) > 1 else ():
        differing, other = [], ""
        for index, entry in enumerate(table.entries):
            if value := getattr(entry, field):
                texts = sorted(
                    " ".join(text.split()) for text in ([value] if isinstance(value, str) else value)
                )
                name, expected = known.setdefault(index, (table.name, texts))
                if texts != expected:
                    differing.append(entry.label)
                    other = other or name
        if differing:
            raise InputError(
                f"{table.name} is misaligned: it differs from {other} in {field!r} at {listing(differing)}. "
                "Compare runs that were made from the same rows."
            )


def _first(row: Sequence[Entry], field: str) -> Any:
    return next((value for entry in row if (value := getattr(entry, field)) not in (None, ())), None)
