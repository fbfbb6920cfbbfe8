"""A bank of rewrites, from which few-shot prompts take those with the most similar sources."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import PositiveInt

from cefr_simp.errors import InputError
from cefr_simp.files import Columns, Row, read_rows
from cefr_simp.languages import Language
from cefr_simp.models.hub import DEFAULT_ENCODER, fingerprint, snapshot
from cefr_simp.records import Level, Settings, Task
from cefr_simp.storage import built_once
from cefr_simp.store import digest

_COLUMNS = Columns(
    required={"source": ("source", "original", "text")},
    optional={
        "rewrites": ("rewrites",),
        "rewrite": ("reference", "output", "rewrite"),
        "target": ("target", "target_cefr"),
    },
)
_SAME_TEXT_COSINE = 0.98
_SHORTEST_QUOTATION = 30


class ExampleSettings(Settings):
    bank: Path | None = None
    """JSONL or CSV with your own examples. By default, the shipped bank."""
    k: PositiveInt = 1
    encoder: str = DEFAULT_ENCODER
    trust_remote_code: bool = False


class Example(NamedTuple):
    source: str
    rewrite: str


class ExampleBank:
    def __init__(self, language: Language, settings: ExampleSettings) -> None:
        self._settings = settings
        path = settings.bank or language.folder / "examples.jsonl"
        self._ladders: dict[str, dict[Level, str]] = {}
        for row in read_rows(path, _COLUMNS):
            try:
                rewrites = dict(_rewrites(row))
            except InputError as error:
                raise InputError(f"{path}, line {row.number}: {error}") from error
            self._ladders.setdefault(row.fields["source"], {}).update(rewrites)
        if not any(self._ladders.values()):
            raise InputError(f"{path} holds no examples. Give rows with source, target and reference.")
        self.signature = digest(list(self._ladders.items()))[:12]

    def nearest(self, tasks: Sequence[Task]) -> list[list[Example]]:
        """For each task, up to k examples at its target level. A text is never its own example."""
        similarities = self._embed([task.text for task in tasks]) @ self._vectors.T
        return [self._pick(task, row) for task, row in zip(tasks, similarities, strict=True)]

    def _pick(self, task: Task, similarity: np.ndarray) -> list[Example]:
        ladders = list(self._ladders.items())
        found: list[Example] = []
        for index in np.argsort(-similarity, kind="stable"):
            source, rewrites = ladders[index]
            if task.target not in rewrites or similarity[index] > _SAME_TEXT_COSINE:
                continue
            if not any(_same_text(task.text, text) for text in (source, *rewrites.values())):
                found.append(Example(source, rewrites[task.target]))
            if len(found) == self._settings.k:
                break
        return found

    @cached_property
    def _vectors(self) -> np.ndarray:
        sources = list(self._ladders)
        if self._settings.bank is not None:
            return self._embed(sources)
        # Only the shipped bank's vectors are stored, so that nothing of a user's own is left on disk.
        name = f"examples-v1-{digest([self.signature, fingerprint(snapshot(self._settings.encoder))])[:12]}"
        folder = built_once(
            name,
            "Indexing the examples (once).",
            lambda new: np.save(new / "vectors.npy", self._embed(sources)),
        )
        return np.load(folder / "vectors.npy")

    def _embed(self, texts: list[str]) -> np.ndarray:
        from cefr_simp.models.encoder import load_encoder

        return load_encoder(self._settings.encoder, self._settings.trust_remote_code).embed(texts)


def _rewrites(row: Row) -> Iterator[tuple[Level, str]]:
    if row.error:
        raise InputError(row.error)
    rewrites = row.fields.get("rewrites", {row.fields.get("target"): row.fields.get("rewrite")})
    if not isinstance(rewrites, dict) or not all(isinstance(text, str) for text in rewrites.values()):
        raise InputError("An example needs a target and a reference, or rewrites for each level.")
    return ((Level.parse(level), text) for level, text in rewrites.items())


def _same_text(one: str, other: str) -> bool:
    """Also when one is a part of the other, as a sentence is of its paragraph."""
    short, long = sorted((re.sub(r"\W", "", text.casefold()) for text in (one, other)), key=len)
    return short == long or (len(short) >= _SHORTEST_QUOTATION and short in long)
