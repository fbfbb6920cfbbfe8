"""The Swedish ladders through the adaptive graph, from a scripted model that breaks one reply in four.

    python -m eval.unreliable_model DATA

The model answers with the ladder's rung for the level asked for, and ignores feedback. It has one
or two wordings of each rung, so it is harder to steer than a real model.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from cefr_simp import Level, Simplifier
from eval.data import jsonl
from tests.support.chat_server import ChatServer

BROKEN_SHARE = 0.25
PIVOT_MARK = "[translated] "


def usable_ladders(path):
    return [ladder for ladder in jsonl(path) if ladder["rewrites"] and ladder["broken"]]


def script_for(ladders, seed):
    by_text = {text: ladder for ladder in ladders for text in _texts(ladder)}
    repeats = Counter()

    def script(request):
        text = request.tagged("text")
        if request.kind == "translate_out":
            return PIVOT_MARK + text
        ladder = by_text[text.removeprefix(PIVOT_MARK)]
        repeats[request.prompt] += 1
        chance = random.Random(f"{seed} {repeats[request.prompt]} {request.prompt}")
        if chance.random() < BROKEN_SHARE:
            return chance.choice(ladder["broken"])["text"]
        asked = Level(re.search(r"Swedish at (\w\d) has", request.prompt)[1])
        rungs = chance.choice([each for each in _rung_sets(ladder) if asked in each] or [ladder["rewrites"]])
        return rungs[min(rungs, key=lambda level: abs(Level(level).rank - asked.rank))]

    return script


def _rung_sets(ladder):
    return [ladder["rewrites"], ladder.get("second_rewrites") or {}]


def _texts(ladder):
    yield ladder["source"]
    yield from (broken["text"] for broken in ladder["broken"])
    for rungs in _rung_sets(ladder):
        yield from rungs.values()


def measure(ladders, seed, settings=None):
    outcomes = []
    with ChatServer(script_for(ladders, seed)) as server:
        options = {"api_base": server.url, "judge": "none", "settings": {"cache": False, **(settings or {})}}
        simplifier = Simplifier(model="openai/scripted", **options)
        for target in ("A2", "B1", "B2"):
            asked = [ladder for ladder in ladders if target in ladder["rewrites"]]
            results = simplifier.simplify_many([ladder["source"] for ladder in asked], target)
            outcomes += zip(asked, results, strict=True)
    return outcomes


def report(outcomes):
    statuses = Counter(result.status for _, result in outcomes)
    worked_on = [(ladder, result) for ladder, result in outcomes if result.status != "already_simple"]
    broken = sum(result.output in {each["text"] for each in ladder["broken"]} for ladder, result in worked_on)
    print(
        f"{len(outcomes)} tasks: {', '.join(f'{count} {status}' for status, count in statuses.most_common())}"
    )
    print(f"Of the {len(worked_on)} that the classifier put above their target:")
    print(f"  mean calls         {sum(result.llm_calls for _, result in worked_on) / len(worked_on):.1f}")
    print(f"  reached or easier  {(statuses['reached'] + statuses['easier']) / len(worked_on):.1%}")
    print(f"  broken returned    {broken / len(worked_on):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    ladders = usable_ladders(arguments.data / "sv" / "ladders.dev.jsonl")
    report([outcome for seed in range(arguments.seeds) for outcome in measure(ladders, seed)])


if __name__ == "__main__":
    main()
