"""Reads the benchmarks' data."""

import json
from pathlib import Path


def jsonl(path: Path) -> list[dict]:
    # Not splitlines(): a JSON string may hold a Unicode line separator as it is.
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]
