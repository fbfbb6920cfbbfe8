"""Which of a teacher's rewrites become pairs, and the split that each goes to."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from cefr_simp.batch.items import Done, Item
from cefr_simp.generators.prompted import top_hints
from cefr_simp.generators.scoring import Scored
from cefr_simp.graphs.judge import JUDGE
from cefr_simp.graphs.state import Input, Result, Status
from cefr_simp.levels import Analyser
from cefr_simp.llm.chat import MODEL_ERROR
from cefr_simp.records import Cost, Level
from cefr_simp.training.data.sampling import Sample

PAIR_FORMAT = "cefr-simp/pair/1"
SPLITS = ("train", "dev", "test")
FILES = {"pairs": "{}.jsonl", "preferences": "preferences.{}.jsonl"}
_HELD_OUT = {1: "dev", 2: "test"}
"""Of every twenty sources of a level."""


def items_of(sample: Sample) -> Iterator[Item]:
    """Each source one level down. Its place in the sample sets its split, so no rerun can move it."""
    for level, texts in sample.sources.items():
        for place, text in enumerate(texts):
            yield Item(
                id=f"{level}-{place}",
                number=place,
                request=Input(text=text, target=level.easier()),
                cells={"split": _HELD_OUT.get(place % 20, "train")},
            )


class Dataset:
    def __init__(self, analyser: Analyser, verified: bool) -> None:
        self.verified = verified
        self.rows: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        """By file name."""
        self.tried: Counter[Level] = Counter()
        self.kept: Counter[Level] = Counter()
        self.rejected: Counter[str] = Counter()
        self.cost = Cost()
        """Of all its rows, whichever run made them."""
        self.first_error: str | None = None
        """Of those that cost it a pair."""
        self._analyser = analyser

    def add(self, done: Done) -> None:
        result, target = done.result, done.item.request.target
        assert target is not None
        self.tried[target] += 1
        self.cost += result.cost
        if reason := self._why_no_pair(result, target):
            self.rejected[reason] += 1
            errors = [each for each in result.failures if each.kind == MODEL_ERROR]
            if errors or result.status is Status.FAILED:
                self.first_error = self.first_error or (errors or result.problems)[0].message
            return
        self.kept[target] += 1
        (source,) = self._analyser.assess([result.source], [target])
        common = {
            "id": done.item.id,
            "source": result.source,
            "source_level": source.level,
            "target": target,
            "hints": [hint.message for hint in top_hints(source)],
            "format": PAIR_FORMAT,
        }
        split = done.item.cells["split"]
        self.rows[FILES["pairs"].format(split)].append(
            common | {"output": result.output, "teacher": result.generator}
        )
        self.rows[FILES["preferences"].format(split)].extend(
            common | {"chosen": result.output, "rejected": candidate.text, "reason": fault}
            for candidate in result.candidates
            if (fault := _fault(candidate, target))
        )

    def _why_no_pair(self, result: Result, target: Level) -> str | None:
        if result.status is Status.FAILED:
            return "failed"
        if not result.candidates:
            return "no usable rewrite"
        winner = next((each for each in result.candidates if each.text == result.output), None)
        if winner and not _fault(winner, target):
            return "not verified by the judge" if self.verified and JUDGE not in result.checked_by else None
        nearest = min(result.candidates, key=lambda each: (each.level != target, each is not winner))
        return _fault(nearest, target) or "not verified by the judge"


def _fault(candidate: Scored, target: Level) -> str | None:
    if not candidate.verdict.passed:
        return "rejected by the judge" if JUDGE in candidate.verdict.checked_by else "failed the meaning gate"
    if candidate.level != target:
        return "too hard" if candidate.level > target else "too easy"
    return None
