"""Which candidates may be the output, and in what order."""

from collections.abc import Iterable

from cefr_simp.generators.scoring import Scored
from cefr_simp.records import Assessment, Level, Settings

WORTH_OF_A_LEVEL = 0.3
"""In merit: how much closeness to the source it is worth to come one level nearer the target."""


class SelectionSettings(Settings):
    prefer_easier: bool = True
    """With no rewrite at the target, any easier one beats a harder one. Otherwise the nearest level wins."""
    enforce_gate: bool = True
    """Turn it off only to reproduce work that had no meaning gate. Problems are still listed."""


def eligible(candidates: Iterable[Scored], source: Assessment, settings: SelectionSettings) -> list[Scored]:
    return [
        candidate
        for candidate in candidates
        if (candidate.verdict.passed or not settings.enforce_gate)
        and _is_simpler(candidate.assessment, source)
    ]


def shortlist(candidates: list[Scored], target: Level, settings: SelectionSettings) -> list[Scored]:
    """The candidates at the best level on offer, best first."""

    def miss(candidate: Scored) -> tuple[bool, int]:
        return settings.prefer_easier and candidate.level > target, abs(candidate.level.rank - target.rank)

    best = min(map(miss, candidates), default=None)
    return sorted((each for each in candidates if miss(each) == best), key=lambda each: _order(each, target))


def merit(candidate: Scored) -> float:
    """How close the meaning is, up to 1. The gate finds errors; the other two tell sound rewrites apart."""
    return (candidate.verdict.score + (candidate.verdict.similarity or 0.0) + candidate.overlap) / 3


def _order(candidate: Scored, target: Level) -> tuple[bool, float]:
    too_hard = candidate.level > target
    # Among those that are still too hard, the most faithful is the one that changed least, and helps least.
    progress = -(candidate.assessment.score or 0.0) if too_hard else 0.0
    return too_hard, -(merit(candidate) + WORTH_OF_A_LEVEL * progress)


def _is_simpler(rewrite: Assessment, source: Assessment) -> bool:
    return (rewrite.level, rewrite.score) < (source.level, source.score)
