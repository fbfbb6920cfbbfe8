"""The steps that pick a winner, have it verified, and report it."""

from cefr_simp.generators.ranking import eligible, merit, shortlist
from cefr_simp.generators.scoring import Scored
from cefr_simp.graphs.judge import JUDGE
from cefr_simp.graphs.state import Result, State, Status
from cefr_simp.graphs.steps import Changes
from cefr_simp.graphs.toolkit import Toolkit
from cefr_simp.llm.chat import MODEL_ERROR
from cefr_simp.records import Problem

UNVERIFIED = "unverified"


def verifies(toolkit: Toolkit) -> bool:
    return toolkit.judge is not None and toolkit.profile.judge.verify


def calls_left(state: State, toolkit: Toolkit) -> float:
    profile = toolkit.profile
    return profile.adaptive.max_calls - state.cost.calls if profile.graph == "adaptive" else float("inf")


def contenders(state: State, toolkit: Toolkit) -> list[Scored]:
    """The candidates at the best level on offer that may be the output, best first."""
    task, source = state.job()
    profile = toolkit.profile
    pool = [each for each in state.candidates if each.verdict.passed or JUDGE not in each.verdict.checked_by]
    if profile.graph == "refine" and profile.refine.returns == "last" and state.drafts:
        pool = [each for each in pool if each == state.candidate(state.drafts[-1].text)]
    return shortlist(eligible(pool, source, profile.selection), task.target, profile.selection)


async def select(state: State, toolkit: Toolkit) -> Changes:
    profile, judge = toolkit.profile, toolkit.judge
    best = contenders(state, toolkit)
    spare_calls = calls_left(state, toolkit) - verifies(toolkit)
    if not best or spare_calls < 0:
        return {"winner": None}
    if profile.graph == "adaptive":
        best = [each for each in best if abs(merit(best[0]) - merit(each)) <= profile.adaptive.close_call]
    if judge is None or not profile.judge.choose or state.judge_chose or len(best) < 2 or spare_calls < 1:
        return {"winner": best[0]}
    answer = await judge.choose(state.job()[0], [each.text for each in best])
    return {
        "winner": state.candidate(answer.value) or best[0],
        "judge_chose": True,
        "cost": state.cost + answer.cost,
        "failures": state.failures + answer.failures,
    }


async def verify(state: State, toolkit: Toolkit) -> Changes:
    assert toolkit.judge is not None and state.winner is not None
    answer = await toolkit.judge.verify(state.job()[0], state.winner.text)
    verdict, rejected = state.winner.verdict, bool(answer.value)
    if answer.value is None:
        reason = Problem(
            kind=UNVERIFIED, message=f"The judge did not check this. {answer.failures[0].message}"
        )
        verdict = verdict.replace(problems=(*verdict.problems, reason))
    else:
        verdict = verdict.replace(
            passed=verdict.passed and not rejected,
            problems=(*answer.value, *verdict.problems),
            checked_by=(*verdict.checked_by, JUDGE),
        )
    judged = state.winner.replace(verdict=verdict)
    return {
        "winner": None if rejected else judged,
        "candidates": tuple(judged if each.text == judged.text else each for each in state.candidates),
        "rejections": state.rejections + rejected,
        "cost": state.cost + answer.cost,
        "failures": state.failures + answer.failures,
    }


async def finish(state: State, toolkit: Toolkit) -> Changes:
    task, source = state.job()
    winner = state.winner
    assessment = winner.assessment if winner else source
    status = _status(state)
    result = Result(
        source=task.text,
        output=task.text,
        status=status,
        source_level=source.level,
        target=task.target,
        level=assessment.level,
        llm_calls=state.cost.calls,
        source_score=source.score,
        score=assessment.score,
        classifier=toolkit.scorer.analyser.signature,
        hints=assessment.hints if status in (Status.CLOSEST, Status.UNCHANGED) else (),
        cost=state.cost,
        failures=tuple(dict.fromkeys(state.failures)),
        candidates=state.candidates,
    )
    if winner is None:
        return {"result": result.replace(problems=_why_no_rewrite(state))}
    rewritten = result.replace(
        output=winner.text,
        problems=winner.verdict.problems,
        checked_by=winner.verdict.checked_by,
        meaning_score=winner.verdict.score,
        generator=winner.generator,
        edits=winner.edits,
    )
    return {"result": rewritten}


def is_already_simple(state: State) -> bool:
    task, source = state.job()
    return source.level is None or source.level <= task.target


def _status(state: State) -> Status:
    target = state.job()[0].target
    if is_already_simple(state):
        return Status.ALREADY_SIMPLE
    if state.winner is None:
        broke_down = not state.drafts and any(failure.kind == MODEL_ERROR for failure in state.failures)
        return Status.FAILED if broke_down else Status.UNCHANGED
    if state.winner.level == target:
        return Status.REACHED
    return Status.EASIER if state.winner.level < target else Status.CLOSEST


def _why_no_rewrite(state: State) -> tuple[Problem, ...]:
    rejected = [each for each in state.candidates if not each.verdict.passed]
    if not rejected:
        return tuple(dict.fromkeys(state.failures))
    return tuple(
        Problem(
            kind="rejected",
            message=f"A rewrite was rejected. {problem.message}",
            source_span=problem.source_span,
        )
        for problem in max(rejected, key=merit).verdict.problems
    )
