"""Reads the benchmarks' data."""

import json
from pathlib import Path


def jsonl(path: Path) -> list[dict]:
    # Not splitlines(): a JSON string may hold a Unicode line separator as it is.
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def asset(data: Path) -> list[tuple[str, list[str]]]:
    """Each source of ASSET's test set, with its ten references."""
    names = ["orig", *(f"simp.{number}" for number in range(10))]
    columns = (lines(data / f"en/asset/asset.test.{name}") for name in names)
    return [(source, references) for source, *references in zip(*columns, strict=True)]
