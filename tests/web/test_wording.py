"""The page words findings by their kind, so every kind in the package needs words in both languages."""

import ast
import json
import re
import typing
from pathlib import Path

import pytest

import cefr_simp
from cefr_simp.web.app import STATIC
from cefr_simp.web.faults import Kind

PACKAGE = Path(cefr_simp.__file__).parent
WORDING = {path.stem: json.loads(path.read_bytes()) for path in (STATIC / "wording").glob("*.json")}


def flat(table, prefix=""):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        if isinstance(value, str):
            yield f"{prefix}{key}", value
        else:
            yield from flat(value, f"{prefix}{key}.")


def test_both_languages_say_the_same_things():
    swedish, english = (
        {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in flat(WORDING[code])}
        for code in ("sv", "en")
    )
    assert swedish == english


def nodes_in(*patterns):
    for path in (path for pattern in patterns for path in PACKAGE.glob(pattern)):
        yield from ast.walk(ast.parse(path.read_bytes()))


def strings(node):
    """Those that an expression can be, without those in its conditions."""
    match node:
        case ast.Constant(value=str()):
            return {node.value}
        case ast.IfExp():
            return strings(node.body) | strings(node.orelse)
        case ast.Tuple() | ast.List():
            return set().union(*map(strings, node.elts))
        case ast.Dict():
            return set().union(*map(strings, node.keys))
    return set()


def named_in(patterns, makers=(), names="kind"):
    """The strings that `makers` get first, and those that anything called `names` holds or returns."""
    found = set()
    for node in nodes_in(*patterns):
        match node:
            case ast.Call(func=ast.Name(id=maker), args=[first, *_]) if maker in makers:
                found |= strings(first)
            case (
                ast.keyword(arg=str(name), value=value)
                | ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=value)
            ) if re.fullmatch(names, name):
                found |= strings(value)
            case ast.FunctionDef(name=name) if re.fullmatch(names, name):
                returns = (each for each in ast.walk(node) if isinstance(each, ast.Return))
                found = found.union(*(strings(each.value) for each in returns))
    return found


KINDS = {
    "hints": named_in(["levels/hints.py"], ["_Finding"], r"(\w*_)?kind|_CONSTRUCTIONS"),
    # A "sentence" finding is reported as an addition or an omission.
    "problems": named_in(
        ["meaning/*.py", "graphs/*.py", "generators/scoring.py", "web/versions.py"],
        ["Finding", "Family", "change"],
        r"(\w*_)?kind|_unmatched|JUDGE|UNVERIFIED",
    )
    - {"sentence"},
    "edits": named_in(
        ["languages/editing.py", "languages/*/rules/*.py", "generators/rules/*.py"], ["change", "Change"]
    ),
    "checks": named_in(
        ["meaning/*.py", "generators/*.py", "graphs/*.py"], names="(?i)_?(checked_by|checks)|JUDGE"
    ),
    "faults": {*typing.get_args(Kind), *named_in(["llm/chat.py"], names="MODEL_ERROR|UNUSABLE_REPLY")}
    | {
        kind for path in STATIC.glob("*.js") for kind in re.findall(r'kind: "(\w+)"', path.read_text("utf-8"))
    },
}


@pytest.mark.parametrize("table", KINDS)
def test_every_kind_has_wording(table):
    assert len(KINDS[table]) >= 3, "The search for kinds no longer finds them."
    assert KINDS[table] - WORDING["sv"][table].keys() == set(), "Add these to cefr_simp/web/static/wording."
