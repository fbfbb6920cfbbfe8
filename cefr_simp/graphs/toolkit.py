"""The loaded models and generators that a profile names."""

from dataclasses import dataclass, field
from importlib.metadata import version

from cefr_simp.errors import SetupError
from cefr_simp.generators.by_sentence import BySentence
from cefr_simp.generators.examples import ExampleBank
from cefr_simp.generators.generator import Generator, LocalGenerator, Rewriter
from cefr_simp.generators.local import load_local, shipped_student
from cefr_simp.generators.local.served import ServedStudent, served_student
from cefr_simp.generators.prompted import Direct, Reviser, RoundTrip
from cefr_simp.generators.rules import load_rules
from cefr_simp.generators.scoring import Scorer
from cefr_simp.graphs.judge import Judge
from cefr_simp.graphs.profile import Profile
from cefr_simp.languages import Language
from cefr_simp.levels import load_analyser
from cefr_simp.llm.chat import ChatModel, ChatModels
from cefr_simp.llm.endpoint import Endpoint
from cefr_simp.llm.templates import Prompts
from cefr_simp.meaning import load_gate
from cefr_simp.worker import Batcher

RULES_BATCH = 128
"""Much of the masked LM's cost is per call. A model's batches are smaller, so that progress shows."""


@dataclass
class Toolkit:
    profile: Profile
    language: Language
    scorer: Scorer
    generators: dict[str, Generator]
    """By name, in the order that the adaptive graph tries them."""
    revisers: dict[str, Reviser] = field(default_factory=dict)
    """By the spec of their model."""
    judge: Judge | None = None
    endpoints: list[Endpoint] = field(default_factory=list)
    versions: dict[str, object] = field(default_factory=dict)
    """Of all that shapes a result besides the profile."""

    def warm_up(self) -> None:
        """Fetches and loads the models that would otherwise wait for their first use."""
        from cefr_simp.models.masked_lm import load_masked_lm

        self.scorer.analyser.assess([self.language.name])
        self.scorer.gate.check([(self.language.name, self.language.code)])
        if "rules" in self.profile.offline and self.profile.rules.masked_lm != "none":
            load_masked_lm(self.profile.rules.masked_lm)


def load_toolkit(profile: Profile, language: Language) -> Toolkit:
    # Chat models come first, so that a missing key is reported before anything slow is loaded.
    chats = ChatModels(profile.remote_models, profile.concurrency, profile.cache, profile.max_cost)
    students = [
        ServedStudent(chats[model], student, language)
        for model in profile.chat_models
        if (student := served_student(model))
    ]
    # A student reads its own format alone, so it neither takes prompts nor judges.
    prompted = profile.replace(models=tuple(model for model in profile.models if not served_student(model)))
    if profile.graph == "refine" and not prompted.chat_models:
        raise SetupError("Self-refinement needs a chat model beside the student. Add --model.")
    judge, writers = prompted.judge_model, [chats[model] for model in prompted.chat_models]
    prompts = Prompts(language, profile.prompts)
    bank = ExampleBank(language, profile.examples) if writers and "few_shot" in profile.strategies else None

    scorer = Scorer(load_analyser(language, profile.levels), load_gate(language, profile.meaning))
    rewriters = _rewriters(profile, language, scorer)
    generators: list[Generator] = [
        LocalGenerator(each, RULES_BATCH) if each.name == "rules" else LocalGenerator(each)
        for each in rewriters
    ]
    generators += [*students, *_prompted(profile, writers, prompts, bank)]
    return Toolkit(
        profile,
        language,
        scorer,
        _by_name([BySentence(each, scorer) if each.unit == "sentence" else each for each in generators]),
        revisers={
            chat.settings.spec: Reviser(chat, prompts, profile.hints, profile.refine.meaning_feedback)
            for chat in writers
        },
        judge=Judge(chats[judge], prompts, profile.judge.seed) if judge else None,
        endpoints=list(chats.endpoints.values()),
        versions={
            "cefr_simp": version("cefr-simp"),
            "classifier": scorer.analyser.signature,
            "meaning_gate": scorer.gate.signature,
            "local_generators": {rewriter.name: rewriter.signature for rewriter in rewriters},
            "served_students": {student.name: student.signature for student in students},
            "chat_models": {chat.settings.spec: chat.urls for chat in chats.all},
            "prompts": prompts.version if chats.all else None,
            "examples": bank.signature if bank else None,
        },
    )


def _rewriters(profile: Profile, language: Language, scorer: Scorer) -> list[Rewriter]:
    rewriters = []
    if "rules" in profile.offline:
        rewriters.append(load_rules(language, scorer.analyser, scorer.gate, profile.rules))
    if "student" in profile.offline and (student := shipped_student(language)):
        rewriters.append(student)
    return rewriters + [load_local(model, language) for model in profile.models if model.is_local]


def _prompted(
    profile: Profile, chats: list[ChatModel], prompts: Prompts, bank: ExampleBank | None
) -> list[Generator]:
    find_examples = Batcher(bank.nearest) if bank else None
    return [
        RoundTrip(chat, prompts, profile.round_trip)
        if strategy == "round_trip"
        else Direct(chat, prompts, profile.hints, find_examples if strategy == "few_shot" else None)
        for strategy in dict.fromkeys(profile.strategies)
        for chat in chats
    ]


def _by_name(generators: list[Generator]) -> dict[str, Generator]:
    """A model that is listed twice, as with two temperatures, gets a number."""
    named: dict[str, Generator] = {}
    for generator in generators:
        if generator.name in named:
            generator.name = f"{generator.name}#{len(named) + 1}"
        named[generator.name] = generator
    return named
