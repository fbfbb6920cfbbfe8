"""What to generate next. The three graphs differ in this alone. No moves means: select now."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from cefr_simp.generators.ranking import WORTH_OF_A_LEVEL, eligible, merit
from cefr_simp.generators.scoring import Scored
from cefr_simp.graphs.profile import GraphName
from cefr_simp.graphs.selection import calls_left, contenders, verifies
from cefr_simp.graphs.state import Move, State
from cefr_simp.graphs.toolkit import Toolkit
from cefr_simp.llm.chat import MODEL_ERROR

_FRUITLESS_DRAFTS = 4
_MOST_MODEL_ERRORS = 2


def plan_ensemble(state: State, toolkit: Toolkit) -> list[Move]:
    if state.made:
        return _finishing_touch(state, toolkit)
    return [
        Move(generator=name, sample=sample)
        for name, generator in toolkit.generators.items()
        for sample in range(toolkit.profile.ensemble.samples if generator.calls else 1)
    ]


def plan_refinement(state: State, toolkit: Toolkit) -> list[Move]:
    rounds = sum(move.generator not in _free(toolkit) for move in state.made)
    broke_down = any(failure.kind == MODEL_ERROR for failure in state.failures)
    if rounds and (_on_level(state, toolkit) or rounds >= toolkit.profile.refine.rounds or broke_down):
        return []
    latest = state.candidate(state.drafts[-1].text) if state.drafts else None
    if latest is not None:
        return [_revision(latest, toolkit, sample=rounds)]
    first_draft = Move(generator=_paid(toolkit)[0], sample=rounds)
    return [*(Move(generator=name) for name in _free(toolkit) if not state.made), first_draft]


def plan_adaptive(state: State, toolkit: Toolkit) -> list[Move]:
    settings = toolkit.profile.adaptive
    if not state.made and _free(toolkit):
        return [Move(generator=name) for name in _free(toolkit)]
    if _holds_a_good_one(state, toolkit) or _is_stuck(state, toolkit):
        return []

    draws = _new_draws(state, toolkit)
    if not state.cost.calls:
        wanted = list(islice(draws, settings.opening))
    else:
        wanted = [*_follow_ups(state, toolkit), *islice(draws, 1)]

    spare_calls = calls_left(state, toolkit) - verifies(toolkit)
    affordable = []
    for move in wanted:
        calls = 1 if move.action == "revise" else toolkit.generators[move.generator].calls
        if calls <= spare_calls:
            affordable.append(move)
            spare_calls -= calls
    return affordable


PLANS: dict[GraphName, Callable[[State, Toolkit], list[Move]]] = {
    "adaptive": plan_adaptive,
    "ensemble": plan_ensemble,
    "refine": plan_refinement,
}


def _finishing_touch(state: State, toolkit: Toolkit) -> list[Move]:
    """The rules know other edits than a local model, so they go over its best try if that is too hard."""
    task, source = state.job()
    sound = eligible(state.candidates, source, toolkit.profile.selection)
    others = [each for each in sound if each.generator in _free(toolkit) and each.generator != "rules"]
    is_due = "rules" in toolkit.generators and state.made[-1].action == "draw"
    if not (others and is_due) or any(each.level <= task.target for each in sound):
        return []
    start = min(others, key=lambda each: each.assessment.score or 0.0)
    return [Move(action="step", generator="rules", parent=start.text, target=task.target)]


def _free(toolkit: Toolkit) -> list[str]:
    return [name for name, generator in toolkit.generators.items() if not generator.calls]


def _paid(toolkit: Toolkit) -> list[str]:
    return [name for name, generator in toolkit.generators.items() if generator.calls]


def _on_level(state: State, toolkit: Toolkit) -> list[Scored]:
    return [each for each in contenders(state, toolkit) if each.level == state.job()[0].target]


def _holds_a_good_one(state: State, toolkit: Toolkit) -> bool:
    settings = toolkit.profile.adaptive
    on_level = _on_level(state, toolkit)
    draws = sum(state.candidate(draft.text) in on_level for draft in state.drafts)
    return draws >= settings.enough or any(each.verdict.score >= settings.good_score for each in on_level)


def _is_stuck(state: State, toolkit: Toolkit) -> bool:
    """More calls would be wasted: the models repeat themselves, or keep failing."""
    texts = [draft.text for draft in state.drafts]
    repeats = len(texts) > _FRUITLESS_DRAFTS and set(texts[-_FRUITLESS_DRAFTS:]) <= set(
        texts[:-_FRUITLESS_DRAFTS]
    )
    errors = sum(failure.kind == MODEL_ERROR for failure in state.failures)
    tried = {move.generator for move in state.made}
    untried_model = any(not any(name.startswith(f"{spec}:") for name in tried) for spec in toolkit.revisers)
    failing = errors >= _MOST_MODEL_ERRORS or len(state.failures) >= _FRUITLESS_DRAFTS
    return repeats or (failing and len(state.failures) > len(texts) and not untried_model)


def _new_draws(state: State, toolkit: Toolkit) -> Iterator[Move]:
    """Every generator once, in the profile's order, then every generator again."""
    drawn = Counter(move.generator for move in state.made if move.action == "draw")
    for sample in range(toolkit.profile.adaptive.most_samples):
        yield from (Move(generator=name, sample=sample) for name in _paid(toolkit) if drawn[name] <= sample)


def _follow_ups(state: State, toolkit: Toolkit) -> list[Move]:
    """Moves that build on what has been drawn. Revision comes first, and detours only if that fails."""
    if not toolkit.revisers or not state.candidates:
        return []
    revised = [move.parent for move in state.made if move.action == "revise"]
    if revised and (detours := [move for move in _detours(state, toolkit) if move not in state.made]):
        return detours
    target = state.job()[0].target
    improvable = [
        each
        for each in state.candidates
        if each.text not in revised and (each.level != target or each.verdict.problems)
    ]
    if not improvable or len(revised) >= toolkit.profile.adaptive.most_revisions:
        return []

    def promise(candidate: Scored) -> float:
        return merit(candidate) - WORTH_OF_A_LEVEL * abs(candidate.level.rank - target.rank)

    return [_revision(max(improvable, key=promise), toolkit, sample=len(revised))]


def _detours(state: State, toolkit: Toolkit) -> Iterator[Move]:
    """Requests for another level than the target, while every sound rewrite is too hard."""
    task, source = state.job()
    sound = eligible(state.candidates, source, toolkit.profile.selection)
    if source.level is None or any(each.level <= task.target for each in sound):
        return
    writer = _paid(toolkit)[0]
    # A model's idea of a level is often harder than the classifier's.
    if task.target.easier() != task.target:
        yield Move(action="step", generator=writer, target=task.target.easier())
    if toolkit.profile.adaptive.stepwise and source.level.rank - task.target.rank >= 2:
        start = min(sound, key=lambda each: (each.level, -merit(each)), default=None)
        level = start.level if start else source.level
        yield Move(
            action="step", generator=writer, parent=start.text if start else None, target=level.easier()
        )


def _revision(candidate: Scored, toolkit: Toolkit, sample: int) -> Move:
    """By the model that wrote it, if that takes feedback."""
    writer = candidate.generator.rpartition(":")[0]
    reviser = writer if writer in toolkit.revisers else next(iter(toolkit.revisers))
    return Move(action="revise", generator=reviser, parent=candidate.text, sample=sample)
