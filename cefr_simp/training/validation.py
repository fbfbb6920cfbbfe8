"""How a finished student does, loaded as users load it."""

import logging
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from cefr_simp.generators.local import load_local
from cefr_simp.generators.local.student import Student
from cefr_simp.languages import get_language
from cefr_simp.levels import load_analyser
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.meaning import load_gate
from cefr_simp.metrics.sari import corpus_sari
from cefr_simp.records import Task
from cefr_simp.training.pairs import Pair

logger = logging.getLogger(__name__)


def validate(folder: Path, student: Student, dev: Sequence[Pair]) -> dict[str, float]:
    """Of its first rewrite of each source. Where it has none, the source counts as its output."""
    if not dev:
        return {}
    logger.info("Validating on %d dev pairs.", len(dev))
    language = get_language(student.language)
    rewriter = load_local(ModelSettings(spec=str(folder.resolve())), language)
    rewrites = rewriter.rewrite(
        [Task(text=pair.source, language=language.code, target=pair.target) for pair in dev]
    )
    sources = [pair.source for pair in dev]
    outputs = [own[0].text if own else source for source, own in zip(sources, rewrites, strict=True)]
    assessments = load_analyser(language).assess(outputs, hints=False)
    on_level = [assessment.level == pair.target for assessment, pair in zip(assessments, dev, strict=True)]
    passed = [
        verdict.passed for verdict in load_gate(language).check(list(zip(sources, outputs, strict=True)))
    ]
    figures = {
        "dev_pairs": len(dev),
        "on_level": fmean(on_level),
        "passed_gate": fmean(passed),
        "on_level_and_passed": fmean(map(min, on_level, passed, strict=True)),
        "copied": fmean(map(str.__eq__, sources, outputs, strict=True)),
    }
    if all(pair.output for pair in dev):
        figures["sari"] = corpus_sari(sources, outputs, [[pair.output] for pair in dev]).score
    return {name: round(value, 3) for name, value in figures.items()}
