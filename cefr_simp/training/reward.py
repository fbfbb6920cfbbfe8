"""What reinforcement pays for."""

from collections.abc import Sequence

from cefr_simp.generators.local.student import Student
from cefr_simp.languages import get_language
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from cefr_simp.records import Level


class Reward:
    def __init__(self, student: Student) -> None:
        language = get_language(student.language)
        self._format = student.format
        self._analyser = load_analyser(language)
        self._gate = load_gate(language)

    def level_and_meaning(
        self, completions: Sequence[str], source: Sequence[str], target: Sequence[str], **_: object
    ) -> list[float]:
        """From 0 to 1. A product, so that no level makes up for a changed meaning. A copy earns nothing."""
        rewrites = [self._format.rewrite_in(completion) for completion in completions]
        assessments = self._analyser.assess(rewrites, hints=False)
        verdicts = self._gate.check(list(zip(source, rewrites, strict=True)))
        return [
            verdict.score / (1 + abs(assessment.score - self._analyser.midpoint(Level(level))))
            if verdict.passed and assessment.score is not None and rewrite.split() != original.split()
            else 0.0
            for original, level, rewrite, assessment, verdict in zip(
                source, target, rewrites, assessments, verdicts, strict=True
            )
        ]
