"""What a batch would cost, worked out without calling any model."""

from collections.abc import Iterable
from dataclasses import dataclass

from cefr_simp.batch.items import Item
from cefr_simp.files.reader import chunks
from cefr_simp.generators.prompted import simplify_prompt
from cefr_simp.graphs.profile import Profile
from cefr_simp.languages import Language
from cefr_simp.levels import load_analyser
from cefr_simp.llm.prices import estimated_tokens, price_of
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.llm.templates import Prompts
from cefr_simp.records import Task
from cefr_simp.texts import MAX_CHARACTERS

Calls = list[tuple[ModelSettings, int]]


@dataclass
class Estimate:
    profile: Profile
    rows: int = 0
    to_rewrite: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    """The tokens are those of one call for each text to rewrite."""

    def __str__(self) -> str:
        fewest, most = _calls_for_one_text(self.profile)
        text = (
            f"Dry run: {self.to_rewrite} of {self.rows} rows need rewriting, which takes "
            f"{self._count(fewest)} to {self._count(most)} LLM calls"
        )
        if unpriced := [model.spec for model in self.profile.remote_models if not price_of(model)]:
            return f"{text}. The cost is unknown: no price is known for {', '.join(unpriced)}."
        costs = f"${self._usd(fewest):.4f} to ${self._usd(most):.4f}"
        return f"{text} and costs about {costs}. Cached calls cost less, and thinking more."

    def _count(self, calls: Calls) -> int:
        return self.to_rewrite * sum(number for _, number in calls)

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
            if source.level is None or source.level <= (
                target := request.target or source.level.default_target()
            ):
                continue
            task = Task(text=request.text, language=language.code, target=target, context=request.context)
            messages = simplify_prompt(prompts, task, source, profile.hints)
            total.to_rewrite += 1
            total.input_tokens += sum(estimated_tokens(message["content"]) for message in messages)
            total.output_tokens += estimated_tokens(request.text)
    return total


def _calls_for_one_text(profile: Profile) -> tuple[Calls, Calls]:
    """The fewest and the most."""
    writers, judge = profile.chat_models, profile.judge_model
    verify, choose = profile.judge.verify, profile.judge.choose
    fewest: Calls = [(judge, verify)] if judge else []
    most: Calls = [(judge, choose + verify * profile.judge.most_verifications)] if judge else []
    if not writers:
        return fewest, most
    if profile.graph == "ensemble":
        each = profile.ensemble.samples * sum(
            2 if name == "round_trip" else 1 for name in set(profile.strategies)
        )
        draws = [(model, each) for model in writers]
        return fewest + draws, most + draws
    if profile.graph == "refine":
        return [*fewest, (writers[0], 1)], [*most, (writers[0], profile.refine.rounds)]
    dearest = max(
        profile.remote_models, key=lambda model: price.of(1, 1) if (price := price_of(model)) else 0
    )
    return [*fewest, (writers[0], profile.adaptive.opening)], [(dearest, profile.adaptive.max_calls)]
