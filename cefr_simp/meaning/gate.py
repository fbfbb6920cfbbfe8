"""Similarity, with checks on numbers, names and negation."""

import re
from collections.abc import Sequence

from cefr_simp.languages import Language
from cefr_simp.meaning.settings import MeaningSettings
from cefr_simp.models.encoder import load_encoder
from cefr_simp.records import Problem, Span, Verdict

_NEGATION = re.compile(r"\b(?:inte|ej|icke|aldrig|inge[nt]|inga|not|no|never|cannot)\b|n't", re.IGNORECASE)
_FACTS = {"number": re.compile(r"\d+(?: \d{3})*"), "name": re.compile(r"(?<=[a-zåäö,] )[A-ZÅÄÖ]\w+")}


class FirstGate:
    def __init__(self, language: Language, settings: MeaningSettings) -> None:
        self._plain = settings.method == "sbert"
        self._encoder = load_encoder(settings.encoder, settings.trust_remote_code)
        default = 0.92 if self._plain else 0.75
        self.threshold = default if settings.threshold is None else settings.threshold
        self.signature = f"{settings.method}-0/{language.code}/{settings.encoder}/{self.threshold}"

    def check(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        vectors = self._encoder.embed([text for pair in pairs for text in pair])
        cosines = (vectors[::2] * vectors[1::2]).sum(axis=1).clip(0, 1).tolist()
        return [self._verdict(*pair, cosine) for pair, cosine in zip(pairs, cosines, strict=True)]

    def _verdict(self, source: str, output: str, cosine: float) -> Verdict:
        problems = [] if self._plain else _changed_facts(source, output)
        score = 1.0 if source == output else cosine * 0.5 ** len(problems) * bool(output.strip())
        if score < self.threshold and not problems:
            problems = [Problem(kind="similarity", message="The rewrite is too far from the source.")]
        return Verdict(
            passed=score >= self.threshold,
            score=score,
            problems=tuple(problems),
            checked_by=("sbert",) if self._plain else ("sbert", "rules"),
            similarity=cosine,
        )


def _changed_facts(source: str, output: str) -> list[Problem]:
    problems = [
        Problem(kind=kind, message=f'The rewrite lacks "{m[0]}".', source_span=Span.of(source, *m.span()))
        for kind, pattern in _FACTS.items()
        for m in pattern.finditer(source)
        if m[0].replace(" ", "") not in output.replace(" ", "")
    ]
    if bool(_NEGATION.search(source)) != bool(_NEGATION.search(output)):
        problems.append(Problem(kind="negation", message="A negation was added or lost."))
    return problems
