"""Scripts for the chat server, and profiles that point at it."""

import json
import re
import textwrap

from tests.support.chat_server import APPROVAL
from tests.support.texts import SOURCE, numbered, rewrite

REJECTION = json.dumps(
    {
        "same_meaning": False,
        "problems": [{"source": "Anna", "rewrite": "Anna", "why": "The time has changed"}],
    }
)
TRANSLATION = "Anna wurde am Vormittag krank und musste für 300 Kronen Medikamente kaufen."


def writer(write, verify=APPROVAL, choose='{"best": 1}'):
    """Each argument is a reply, a list of replies whose last one repeats, or a function of the request."""
    answers = {
        "verify": _answerer(verify),
        "choose": _answerer(choose),
        "translate_out": _answerer(TRANSLATION),
    }
    write = _answerer(write)
    return lambda request: answers.get(request.kind, write)(request)


def _answerer(replies):
    if callable(replies):
        return replies
    queue = list(replies) if isinstance(replies, list) else [replies]
    return lambda request: queue.pop(0) if len(queue) > 1 else queue[0]


def matching_rewrite():
    """Answers each of `numbered_rows` with its own B1 rewrite."""
    text = rewrite("B1")
    return lambda request: numbered(text, row_number(request))


def row_number(request):
    return int(re.search(r"(\d+) kronor", request.tagged("text"), re.I)[1]) - 300


def numbered_rows(path, count):
    rows = ({"id": f"r{number}", "text": numbered(SOURCE, number), "target": "B1"} for number in range(count))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def write_profile(folder, settings):
    path = folder / "profile.toml"
    path.write_text(textwrap.dedent(settings), encoding="utf-8")
    return path


def one_call_profile(folder, url, spec="openai/scripted", model=""):
    """One zero-shot call for each text, and no judge."""
    return write_profile(
        folder,
        f"""
        graph = "ensemble"
        strategies = ["zero_shot"]
        judge.model = "none"
        [[models]]
        spec = "{spec}"
        api_base = {json.dumps(url)}
        {model}
        """,
    )
