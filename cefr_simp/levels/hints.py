"""Turns feature attributions into advice that quotes the text."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cefr_simp.levels.features import FEATURES
from cefr_simp.levels.model import LevelModel
from cefr_simp.levels.profile import Profile
from cefr_simp.levels.scale import level_of, midpoint
from cefr_simp.levels.vocabulary import Word
from cefr_simp.parsing.tokens import Parse, Sentence, Token
from cefr_simp.records import Hint, Level

_LONGEST_QUOTE = 160
_LONG_SENTENCE = {Level.A1: 8, Level.A2: 12, Level.B1: 17, Level.B2: 22}
_LONGEST_SENTENCE = 28
_MIN_WEIGHT = 0.001


def _phrase(head: Token) -> list[Token]:
    return head.subtree()


def _verb_group(head: Token) -> list[Token]:
    return sorted(
        [head, *(child for child in head.children if child.dep == "aux:pass")], key=lambda token: token.index
    )


def _premodified(head: Token) -> list[Token]:
    modifiers = [
        child
        for child in head.children
        if child.index < head.index
        and child.dep not in ("case", "cc", "mark", "cop", "nsubj", "aux", "expl", "advmod")
    ]
    return [*(modifiers[0].subtree() if modifiers else ()), head]


def _with_noun(head: Token) -> list[Token]:
    return sorted([*head.subtree(), head.head or head], key=lambda token: token.index)


def _chain(head: Token) -> list[Token]:
    nouns = [token for token in head.ancestors() if token.pos in ("NOUN", "PROPN")]
    return sorted([*head.subtree(), *nouns[:2]], key=lambda token: token.index)


_CONSTRUCTIONS: dict[str, tuple[Callable[[Token], list[Token]], str]] = {
    "relative_clause": (_phrase, "Make the relative clause {} a sentence of its own."),
    "adverbial_clause": (
        _phrase,
        "Make the subordinate clause {} a main clause, and keep its link to the rest.",
    ),
    "complement_clause": (_phrase, "Say the embedded clause {} more directly."),
    "nested_clause": (_phrase, "Lift the clause {} out of the subordinate clause that it sits in."),
    "infinitive_phrase": (_phrase, "Give the infinitive phrase {} a subject and a verb of its own."),
    "participle_phrase": (_phrase, "Turn the participle phrase {} into a full sentence."),
    "joined_clause": (_phrase, "Start a new sentence at {}."),
    "passive": (_verb_group, "Make the passive {} active, without inventing who acts."),
    "agent": (_phrase, "Make the agent {} the subject of an active verb."),
    "long_subject": (_phrase, "Shorten the long subject {}, so that the verb comes sooner."),
    "noun_chain": (_chain, "Break up the chain of nouns {}."),
    "stacked_modifiers": (_premodified, "Spread out the modifiers in {}."),
    "participle_attribute": (_with_noun, "Use a verb in place of the participle in {}."),
    "insertion": (_phrase, "Move the aside {} to a sentence of its own."),
}


class _Finding(NamedTuple):
    kind: str
    tokens: Sequence[Token]
    weight: float
    message: str
    """With {} where the quotation goes."""


def hard_words(profile: Profile, target: Level) -> list[tuple[Token, Word]]:
    limit = midpoint(target) + 0.5
    return [(token, word) for token, word in profile.words if word.level >= limit]


class Explainer:
    def __init__(self, model: LevelModel) -> None:
        self._model = model
        self._network = model.network()
        self._topics = sorted({feature.topic for feature in FEATURES if feature.topic})
        self._membership = np.array(
            [[feature.topic == topic for feature in FEATURES] for topic in self._topics], dtype=float
        )
        # Length and word difficulty count from what is typical of the target, and a construction from none.
        graded = [feature.topic in ("long_sentence", "hard_word") for feature in FEATURES]
        self._origins = {level: np.array(values) * graded for level, values in model.typical.items()}

    def hints(
        self,
        parse: Parse,
        sentence: Sentence,
        profile: Profile,
        values: np.ndarray,
        source: Level,
        target: Level,
    ) -> Iterator[Hint]:
        """A hint weighs its share of (w_source - w_target) * x: how far it tips the odds from the target."""
        levels = self._model.calibration.levels
        # A model may lack the target, or the level that a plug-in gave: its nearest step then stands in.
        lower = max((level for level in levels[:-1] if level <= target), default=levels[0])
        upper = max(source, levels[levels.index(lower) + 1])
        slope = self._model.calibration.slope_between(upper, lower)
        topics = self._contributions(values, self._origins[lower])
        for kind, tokens, weight, message in _findings(sentence, profile, topics, target):
            words = [token for token in tokens if token.pos != "PUNCT"] or tokens
            span = parse.span(*_closed(words[0], words[-1], sentence))
            yield Hint(
                kind=kind,
                span=span,
                weight=max(round(slope * weight, 3), _MIN_WEIGHT),
                message=message.replace("{}", _quoted(span.text), 1),
            )

    def _contributions(self, values: np.ndarray, origin: np.ndarray) -> dict[str, float]:
        by_feature = np.maximum(self._network.weights_at(values) * (values - origin), 0)
        return dict(zip(self._topics, (self._membership @ by_feature).tolist(), strict=True))


def _findings(
    sentence: Sentence, profile: Profile, topics: dict[str, float], target: Level
) -> Iterator[_Finding]:
    yield from _word_findings(profile, topics, target)
    for kind, heads in profile.found.items():
        if kind in _CONSTRUCTIONS:
            extent, message = _CONSTRUCTIONS[kind]
            for head in heads:
                yield _Finding(kind, extent(head), topics[kind] / len(heads), message)
    if profile.length > (limit := _LONG_SENTENCE.get(target, _LONGEST_SENTENCE)):
        message = f"Split the sentence {{}} ({profile.length} words) into sentences of at most {limit} words."
        yield _Finding("long_sentence", sentence.tokens, topics["long_sentence"], message)


def _word_findings(profile: Profile, topics: dict[str, float], target: Level) -> Iterator[_Finding]:
    hard = hard_words(profile, target)
    formal = [token for token, word in profile.words if word.word_class == "formal" and word.level > 1]
    excess = sum(word.level - midpoint(target) for _, word in hard)
    kinds = [_word_kind(token, word) for token, word in hard]
    for (token, word), kind in zip(hard, kinds, strict=True):
        weight = topics["hard_word"] * (word.level - midpoint(target)) / excess
        if kind != "hard_word":
            weight += topics[kind] / kinds.count(kind)
        yield _Finding(kind, [token], weight, _word_message(kind, word, target))
    quoted = {token for token, _ in hard}
    for token in formal:
        if token not in quoted and target <= Level.A2:
            yield _Finding("formal_word", [token], topics["formal_word"] / len(formal), _FORMAL)


_FORMAL = "Use an everyday word for the formal {}."


def _word_kind(token: Token, word: Word) -> str:
    if word.word_class == "formal":
        return "formal_word"
    if word.parts and not word.listed:
        return "compound"
    return "nominalisation" if word.nominalisation and token.pos == "NOUN" else "hard_word"


def _word_message(kind: str, word: Word, target: Level) -> str:
    level = f"{'' if word.listed else 'about '}{level_of(word.level)}"
    match kind:
        case "formal_word":
            return _FORMAL
        case "compound":
            return f"Unpack the compound {{}} ({level}) into shorter words."
        case "nominalisation":
            return f"Replace the abstract noun {{}} ({level}) with a verb or an easier word."
    return f"Replace {{}} ({level}) with a word known at {target}, or explain it."


def _closed(first: Token, last: Token, sentence: Sentence) -> tuple[Token, Token]:
    """The ends of a span, with the bracket or quotation mark that closes one inside it."""
    inside = [token.text for token in sentence.tokens[first.index : last.index + 1]]
    after = sentence.tokens[min(last.index + 1, len(sentence.tokens) - 1)]
    unclosed = {")": inside.count("(") > inside.count(")"), '"': inside.count('"') % 2 == 1}
    return first, after if unclosed.get(after.text) else last


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    if len(line) > _LONGEST_QUOTE:
        half = _LONGEST_QUOTE // 2
        line = f"{line[:half].rsplit(' ', 1)[0]} … {line[-half:].split(' ', 1)[-1]}"
    return f'"{line}"'
