"""Takes the wrapping off a model's reply, and leaves the text inside as it is."""

import json
import re
from typing import Any

from cefr_simp.languages import Language
from cefr_simp.languages.detect import other_language

_THOUGHT_START = re.compile(r"\s*(?:<(?:think|thinking|reasoning)>|\[THINK\]|<\|channel>)", re.I)
_THOUGHT_END = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]|<channel\|>", re.I)
_FENCED = re.compile(r"```(?:[\w-]*[ \t]*\r?\n)?(.*?)```", re.S)
_TAGGED = re.compile(r"<((?:text|rewrite|translation|answer|output)[\w-]*)>(.*)</\1>", re.S)
_TEXT_KEYS = ("text", "simplified", "simplified_text", "simplification", "rewrite", "output", "translation")
_CLOSING_QUOTES = {
    '"': '"',
    "'": "'",
    "“": "”“",
    "”": "”",
    "„": "“”",
    "«": "»",
    "»": "»«",
    "‘": "’",
    "’": "’",
}
_EAGER = r"(?:sure|certainly|of course|absolutely|okay|ok|visst|javisst|självklart|absolut|gärna|okej)"
_EAGER_OPENING = re.compile(rf"{_EAGER}[!.,]+[ \t]*\n", re.I)
_LEAD_IN = re.compile(r"[#*\s]*([^\n:]{1,160}?)\**(?::\**[ \t]*|(?<=\*\*)\s*\n)\s*(?=\S)")
_ANNOUNCES = re.compile(
    rf"(?:{_EAGER}[!.,]+\s*)?(?:(?:here(?: is|'s|’s)|below is|här (?:är|kommer|följer|har du)|nedan)\b.*|"
    r"(?:[\w()-]+ ){0,3})"
    r"(?P<topic>förenkl|enklare|lättare|lättläst|omskriv|översätt|simpl|easier|rewrit|revised|translat|"
    r"version|text|\b[ABC][12]\b)[\w)-]*(?P<rest>.*)",
    re.I,
)
_HERE_IS = re.compile(rf"(?:{_EAGER}\b|here|below|här|nedan)", re.I)
_LABEL_WORDS = re.compile(
    r"(?:[\s()-]|\b(?:the|a|an|my|at|to|for|in|level|cefr|swedish|english|sentence|paragraph|en|ett|den|på|till|"
    r"nivå|svenska?|mening(?:en)?|förenkl\w*|enklare|lättare|lättläst|omskriv\w*|översätt\w*|simpl\w*|easier|"
    r"rewrit\w*|revised|translat\w*|version(?:en)?|text(?:en)?|[ABC][12])\b)+",
    re.I,
)
_REFUSAL = re.compile(
    r"(?:(?:i(?:'|’| a)m sorry|sorry|i apologi[sz]e|unfortunately|(?:jag är )?ledsen|jag beklagar|tyvärr)\W+"
    r"(?:but |men )?)?"
    r"(?:as an ai|som (?:en )?ai|"
    r"i(?: can(?:'|’|no)t| won(?:'|’)t| will not|(?:'|’| a)m (?:unable|not able) to) "
    r"(?:help|assist|comply|fulfil|provide|simplify|rewrite|translate|do that)|"
    r"(?:jag kan|kan jag) (?:tyvärr )?inte (?:hjälpa|bistå|förenkla|skriva om|översätta|uppfylla|göra det))",
    re.I,
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Jj]ag|[Mm]e|[Mm]ig)\b")


class UnusableReply(Exception):
    """Its message completes "The reply ..."."""


def clean_reply(reply: str, source: str, language: Language | None) -> str:
    """The rewrite in `reply`. What looks like wrapping but stands in `source` too is part of the text.

    With no `language`, the reply may be in any.
    """
    text, previous = without_thinking(reply), None
    while text != previous:
        previous = text
        for unwrap in (_without_preamble, _without_fence, _without_json, _without_quotes):
            text = unwrap(text, source).strip()
    if not any(character.isalnum() for character in text):
        raise UnusableReply("is empty")
    if _REFUSAL.match(text) and not _FIRST_PERSON.search(source):
        raise UnusableReply("is a refusal")
    if language is not None and (other := other_language(text, language)):
        raise UnusableReply(f"is in {other}")
    return text


def without_thinking(reply: str) -> str:
    # Some chat templates open the block themselves, so the reply holds only its end.
    answer = _THOUGHT_END.split(reply)[-1]
    if _THOUGHT_START.match(answer):
        raise UnusableReply("is cut off while thinking; turn thinking off")
    return answer.encode(errors="ignore").decode().strip()


def json_object(reply: str) -> dict[str, Any] | None:
    """The object in a reply that may have a fence or a sentence around it."""
    try:
        value = json.loads(reply[reply.index("{") : reply.rindex("}") + 1], strict=False)
    except ValueError, RecursionError:
        return None
    return {key.lower(): item for key, item in value.items()}


def _without_preamble(text: str, source: str) -> str:
    if (eager := _EAGER_OPENING.match(text)) and not re.match(_EAGER, source.lstrip(), re.I):
        return text[eager.end() :]
    lead_in = _LEAD_IN.match(text)
    if lead_in is None:
        return text
    words = lead_in[1]
    announced = _ANNOUNCES.fullmatch(words)
    if not announced or not (_HERE_IS.match(words) or _LABEL_WORDS.fullmatch(words)):
        return text
    own_lead_in, colon, _ = source.lower().partition(":")
    is_the_sources = (
        colon and announced["topic"].lower() in own_lead_in and text.count(":") <= source.count(":")
    )
    return text if is_the_sources else text[lead_in.end() :]


def _without_fence(text: str, source: str) -> str:
    if text.startswith("```") and "```" not in source:
        if (fenced := _FENCED.match(text)) is None:
            raise UnusableReply("is cut off")
        return fenced[1]
    tagged = _TAGGED.fullmatch(text)
    return tagged[2] if tagged and f"<{tagged[1]}>" not in source else text


def _without_json(text: str, source: str) -> str:
    if not re.match(r'\{\s*"', text) or source.lstrip().startswith("{"):
        return text
    strings = {key: value for key, value in (json_object(text) or {}).items() if isinstance(value, str)}
    for key in _TEXT_KEYS:
        if key in strings:
            return without_thinking(strings[key])
    if len(strings) != 1 or strings.keys() & {"error", "refusal"}:
        raise UnusableReply("is JSON with no rewrite in it")
    return without_thinking(*strings.values())


def _without_quotes(text: str, source: str) -> str:
    return text[1:-1] if _quote_depth(text) > _quote_depth(source.strip()) else text


def _quote_depth(text: str) -> int:
    """How many pairs of quotes enclose the whole text. "Hej", sa hon. "Kom." has none."""
    depth = 0
    while len(text) > 1 and text[-1] in _CLOSING_QUOTES.get(text[0], ""):
        inner = text[1:-1]
        marks = re.escape(text[0] + text[-1])
        first_inner = re.search(rf"(?<!\w)[{marks}]|[{marks}](?!\w)", inner)
        if first_inner and first_inner.start() > 0 and not inner[first_inner.start() - 1].isspace():
            break
        depth, text = depth + 1, inner
    return depth
