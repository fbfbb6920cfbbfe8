"""What a batch would cost, worked out without calling any model."""

from collections.abc import Iterable
from dataclasses import dataclass

from cefr_simp.batch.items import Item
from cefr_simp.files.reader import chunks
from cefr_simp.generators.local.served import served_student
from cefr_simp.generators.prompted import simplify_prompt
from cefr_simp.graphs.profile import Profile
from cefr_simp.languages import Language
from cefr_simp.levels import load_analyser
from cefr_simp.llm.prices import estimated_tokens, price_of, unpriced
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.llm.templates import Prompts
from cefr_simp.records import Task
from cefr_simp.texts import MAX_CHARACTERS

Calls = list[tuple[ModelSettings, float]]
"""The mean number for one text, by model."""


@dataclass
class Estimate:
    profile: Profile
    rows: int = 0
    to_rewrite: int = 0
    sentences: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    """The tokens are those of one call for each text to rewrite."""

    def __str__(self) -> str:
        fewest, most = _calls_for_one_text(self.profile, self.sentences / max(self.to_rewrite, 1))
        text = f"Dry run: {self.to_rewrite} of {self.rows} rows need rewriting, which takes "
        if not self._count(most):
            return f"{text}no LLM calls."
        text += f"{self._count(fewest)} to {self._count(most)} LLM calls"
        if names := unpriced(self.profile.remote_models):
            return f"{text}. The cost is unknown: no price is known for {names}."
        costs = f"${self._usd(fewest):.4f} to ${self._usd(most):.4f}"
        return f"{text} and costs about {costs}. Cached calls cost less, and thinking more."

    def _count(self, calls: Calls) -> int:
        return round(self.to_rewrite * sum(number for _, number in calls))

    def _usd(self, calls: Calls) -> float:
        prices = ((price_of(model), number) for model, number in calls)
        return sum(
            number * price.of(self.input_tokens, self.output_tokens) for price, number in prices if price
        )


def estimate(profile: Profile, language: Language, items: Iterable[Item]) -> Estimate:
    analyser, prompts = load_analyser(language, profile.levels), Prompts(language, profile.prompts)
    total = Estimate(profile)
    for chunk in chunks(items):
        total.rows += len(chunk)
        requests = [
            item.request for item in chunk if not item.error and len(item.request.text) <= MAX_CHARACTERS
        ]
        assessments = analyser.assess([each.text for each in requests], [each.target for each in requests])
        for request, source in zip(requests, assessments, strict=True):
            if source.level is None:
                continue
            target = request.target or source.level.default_target()
            if source.level <= target:
                continue
            task = Task(text=request.text, language=language.code, target=target, context=request.context)
            messages = simplify_prompt(prompts, task, source, profile.hints)
            total.to_rewrite += 1
            total.sentences += len(source.sentences)
            total.input_tokens += sum(estimated_tokens(message["content"]) for message in messages)
            total.output_tokens += estimated_tokens(request.text)
    return total


def _calls_for_one_text(profile: Profile, sentences: float) -> tuple[Calls, Calls]:
    """The fewest and the most."""
    # A served student takes no prompts and never judges. A draw costs it a call, or one for each sentence.
    students = [
        (model, sentences if student.unit == "sentence" else 1)
        for model in profile.chat_models
        if (student := served_student(model))
    ]
    prompted = profile.replace(models=tuple(model for model in profile.models if not served_student(model)))
    writers, judge = prompted.chat_models, prompted.judge_model
    verify, choose = profile.judge.verify, profile.judge.choose
    fewest: Calls = [(judge, verify)] if judge else []
    most: Calls = [(judge, choose + verify * profile.judge.most_verifications)] if judge else []
    if not profile.chat_models:
        return fewest, most
    first = profile.chat_models[0]
    if profile.graph == "refine":
        return [*fewest, (first, 1)], [*most, (first, profile.refine.rounds)]
    if profile.graph == "ensemble":
        samples = profile.ensemble.samples
        each = samples * sum(2 if name == "round_trip" else 1 for name in set(profile.strategies))
        draws: Calls = [(model, each) for model in writers]
        return (
            fewest + draws + [(model, samples) for model, _ in students],
            most + draws + [(model, samples * calls) for model, calls in students],
        )
    adaptive = profile.adaptive
    # The free generators go first, and may leave nothing to ask for.
    if not profile.offline and not any(model.is_local for model in profile.models):
        fewest.append((first, adaptive.opening))
    if not writers:
        return fewest, most + [(model, adaptive.most_samples * calls) for model, calls in students]
    return fewest, [(max(profile.remote_models, key=_rate), adaptive.max_calls)]


def _rate(model: ModelSettings) -> float:
    price = price_of(model)
    return price.input + price.output if price else 0.0
