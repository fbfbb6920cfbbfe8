"""An agent profile: which graph, generators, judge, thresholds and budget."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from cefr_simp.errors import SetupError
from cefr_simp.generators.examples import ExampleSettings
from cefr_simp.generators.prompted import Pivot, Strategy
from cefr_simp.generators.ranking import SelectionSettings
from cefr_simp.generators.rules import RuleSettings
from cefr_simp.graphs.profile_files import merged, read_profile, validated
from cefr_simp.levels import LevelSettings
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.meaning import MeaningSettings
from cefr_simp.records import AnyCaseLevel, Settings

GraphName = Literal["adaptive", "ensemble", "refine"]


class JudgeSettings(Settings):
    model: Literal["first", "none"] | ModelSettings = "first"
    """The first chat model, none, or a model of its own."""
    choose: bool = True
    verify: bool = True
    most_verifications: PositiveInt = 3
    """When the judge has rejected this many rewrites, the text is left unchanged."""
    seed: int = 0
    """Of the order in which the judge sees the candidates."""


class EnsembleSettings(Settings):
    samples: PositiveInt = 1
    """Draws for each chat model and strategy."""


class RefineSettings(Settings):
    rounds: PositiveInt = 5
    """The first draft counts as one."""
    returns: Literal["best", "last"] = "best"
    meaning_feedback: bool = True


class AdaptiveSettings(Settings):
    max_calls: PositiveInt = 32
    """For one text, the judge's included."""
    opening: PositiveInt = 2
    """Draws in the first round."""
    good_score: float = 0.95
    """An on-level rewrite with this score from the gate ends the search."""
    enough: PositiveInt = 3
    """So do this many on-level draws that passed the gate."""
    most_samples: PositiveInt = 3
    """Draws from each generator."""
    most_revisions: NonNegativeInt = 3
    close_call: NonNegativeFloat = 0.015
    """The judge chooses among the rewrites whose merit is this near the best."""
    stepwise: bool = True
    """Lets a hard text go down one level at a time."""


class Profile(Settings):
    format: Literal[1] = 1
    description: str = ""
    graph: GraphName = "adaptive"
    offline: tuple[Literal["rules", "student"], ...] = ()
    """The shipped generators to use. A language may have no student."""
    models: tuple[ModelSettings, ...] = ()
    strategies: Annotated[tuple[Strategy, ...], Field(min_length=1)] = ("zero_shot", "few_shot", "round_trip")
    hints: bool = True
    """Whether prompts carry the analyser's hints."""
    prompts: Path | None = None
    """A folder of templates that replace the shipped ones of the same name."""
    concurrency: PositiveInt = 8
    """Requests in flight at each endpoint."""
    cache: bool = True
    max_cost: NonNegativeFloat | None = None
    """US dollars for one run."""
    tracing: bool = False
    """Lets LangSmith's own variables send traces, with the text in them, to LangSmith."""
    judge: JudgeSettings = JudgeSettings()
    selection: SelectionSettings = SelectionSettings()
    ensemble: EnsembleSettings = EnsembleSettings()
    refine: RefineSettings = RefineSettings()
    adaptive: AdaptiveSettings = AdaptiveSettings()
    examples: ExampleSettings = ExampleSettings()
    round_trip: dict[AnyCaseLevel, Pivot] = {}
    rules: RuleSettings = RuleSettings()
    levels: LevelSettings = LevelSettings()
    meaning: MeaningSettings = MeaningSettings()

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if self.graph == "refine" and not self.chat_models:
            raise ValueError("self-refinement needs a chat model; add --model")
        if not self.offline and not self.models:
            raise ValueError("nothing would write the rewrites; add --model")
        if isinstance(self.judge.model, ModelSettings) and self.judge.model.is_local:
            raise ValueError(
                "the judge must be a chat model behind an API; serve the local one, or use --judge none"
            )
        return self

    @property
    def chat_models(self) -> list[ModelSettings]:
        return [model for model in self.models if not model.is_local]

    @property
    def judge_model(self) -> ModelSettings | None:
        if self.judge.model == "first":
            return next(iter(self.chat_models), None)
        return None if self.judge.model == "none" else self.judge.model

    @property
    def remote_models(self) -> list[ModelSettings]:
        """The chat models and the judge."""
        judge = self.judge_model
        return self.chat_models + ([judge] if judge and judge not in self.models else [])

    def what_shapes_results(self) -> dict[str, object]:
        """The settings without those that only say where, how fast and at what price."""
        pace = {
            "concurrency",
            "requests_per_minute",
            "timeout",
            "attempts",
            "price",
            "api_key_env",
            "api_base",
        }
        settings = self.model_dump(
            mode="json", exclude={"description", "concurrency", "cache", "max_cost", "tracing"}
        )
        for model in (*settings["models"], settings["judge"]["model"]):
            for name in pace if isinstance(model, dict) else ():
                del model[name]
        return settings


def load_profile(
    agent: str | Path | None = None,
    models: Sequence[str] = (),
    api_base: str | Sequence[str] | None = None,
    api_key_env: str | None = None,
    judge: str | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Profile:
    """`api_base` and `api_key_env` apply to the openai/ models named here, never to a profile's own."""
    name = str(agent or ("adaptive" if models else "offline"))
    settings = read_profile(name)
    endpoint = {"api_base": api_base or (), "api_key_env": api_key_env}
    if any(endpoint.values()) and not any(spec.startswith("openai/") for spec in (*models, judge or "")):
        raise SetupError(
            "--api-base and --api-key-env apply to --model openai/NAME, and there is none. Add one."
        )

    def model(spec: str) -> dict[str, Any]:
        return {"spec": spec, **(endpoint if spec.startswith("openai/") else {})}

    if models:
        settings["models"] = [model(spec) for spec in dict.fromkeys(models)]
    if judge is not None:
        settings = merged(settings, {"judge": {"model": "none" if judge.lower() == "none" else model(judge)}})
    return validated(Profile, merged(settings, overrides or {}), f"the profile {name}")
