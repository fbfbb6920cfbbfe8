"""The evidence about each word that has changed or moved, as numbers that mean the same in every language."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cefr_simp.meaning.alignment import Alignment, Side
from cefr_simp.meaning.cues import FAMILIES, FAMILY_OF
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.habits import Usage, usage
from cefr_simp.meaning.reading import Word
from cefr_simp.meaning.roles import AGENT, PATIENT
from cefr_simp.meaning.rules import findings, has_negating_affix, mentioned_nearby
from cefr_simp.models.encoder import unit

_POS = {
    pos: at
    for at, pos in enumerate(
        ["DET", "PART", "AUX", "ADP", "SCONJ", "CCONJ", "PRON", "ADV", "VERB", "ADJ", "NOUN", "PROPN", "NUM"]
    )
}
_DEP = {
    dep: at
    for at, group in enumerate(
        (
            "det case mark cc aux cop expl",
            "root ccomp xcomp",
            "nsubj obj attr iobj",
            "advmod acl advcl",
            "obl nmod pobj prep",
            "amod compound nummod appos",
            "conj",
        )
    )
    for dep in group.split()
}
_FINDINGS = ("number", "name", "negation", "roles", "sentence", "antonym")
_FAR = 12


class Evidence(NamedTuple):
    """Of one alignment. `places`, `usages` and `rows` have an entry for each suspect word."""

    places: list[tuple[bool, int]]
    """Whether it is in the output, and where."""
    usages: list[Usage]
    rows: np.ndarray
    overall: list[float]
    findings: list[Finding]


def evidence(alignment: Alignment) -> Evidence:
    found = findings(alignment)
    source, output = alignment.sides
    cosine = float(unit(source.mean) @ unit(output.mean))
    places, usages, rows = [], [], []
    for side in alignment.sides:
        view = _View(alignment, side, found)
        shared = [cosine, *view.totals()]
        for at in range(len(side.words)):
            if view.suspect(at):
                places.append((side.is_output, at))
                usages.append(usage(side, at))
                rows.append(
                    [
                        *shared,
                        *view.word(at),
                        *view.cue(at),
                        *view.match(at),
                        *view.place(at),
                        *view.syntax(at),
                    ]
                )
    overall = [
        cosine,
        max(math.log(len(source.words) / len(output.words)), 0),
        max(math.log(len(output.words) / len(source.words)), 0),
        math.log(len(source.words) + len(output.words)),
        *(_uncovered(side) for side in alignment.sides),
    ]
    return Evidence(places, usages, np.array(rows, np.float32), overall, found)


def _uncovered(side: Side) -> float:
    weights = np.array([max(7.5 - word.zipf, 0.3) for word in side.words])
    return float(weights @ (1 - side.likeness.max(axis=1)) / weights.sum())


def _content(side: Side, places: Iterable[int]) -> int:
    return sum(side.words[at].content for at in places if not side.anchored[at])


def _negated(word: Word | None) -> bool:
    return word is not None and any("not" in child.cues for child in (word, *word.children))


def _tense(word: Word) -> str | None:
    return word.morph.get("Tense") if word.morph.get("VerbForm") == "Fin" else None


def _shared_start(one: str, other: str) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _past_share(side: Side) -> float:
    tenses = [tense for word in side.words if (tense := _tense(word))]
    return tenses.count("Past") / max(len(tenses), 1)


class _View:
    """One side's words, seen against the other side."""

    def __init__(self, alignment: Alignment, side: Side, found: Sequence[Finding]) -> None:
        self.side, self.other, self.lexicon = side, side.other, alignment.lexicon
        other = side.other
        self.found: dict[int, list[Finding]] = {}
        for finding in found:
            if (at := finding.output if side.is_output else finding.source) is not None:
                self.found.setdefault(at, []).append(finding)
        self.best = [
            matrix.max(axis=1).tolist()
            for matrix in (side.likeness, side.in_context, side.alone, side.spelling)
        ]
        self.best_loose = (side.likeness * ~np.array(other.anchored)).max(axis=1).tolist()
        self.best_across = other.likeness.max(axis=1).tolist()
        self.covered = ((side.trigrams @ other.trigrams.any(axis=0)) / side.trigrams.sum(axis=1)).tolist()
        # How much of the difference between the two sentence vectors each word accounts for.
        difference = unit(side.mean) - unit(other.mean)
        self.pull = [
            (unit(side.vectors - side.mean) @ difference).tolist(),
            (side.own_vectors @ difference).tolist(),
            (side.own_vectors @ unit(other.mean)).tolist(),
        ]
        self.lemmas = Counter(word.lemma for word in side.words)
        self.lemmas.subtract(word.lemma for word in other.words)
        self.loose_share = {
            line: _content(side, places) / max(sum(side.words[at].content for at in places), 1)
            for line in side.lines
            for places in [[at for at, own in enumerate(side.line_of) if own == line]]
        }

    def suspect(self, at: int) -> bool:
        side, word = self.side, self.side.words[at]
        if not side.anchored[at] or at in self.found:
            return True
        twin = self.other.words[side.across(at)]
        if word.text.lower() != twin.text.lower():
            return True
        return not side.in_place(at) and bool(
            word.cues
            or (word.role != twin.role and word.pos in ("NOUN", "PROPN", "PRON"))
            or _negated(word) != _negated(twin)
        )

    def totals(self) -> list[float]:
        side, other = self.side, self.other
        own, theirs = _content(side, side.loose), _content(other, other.loose)
        return [
            side.is_output,
            len(side.loose) / len(side.words),
            len(other.loose) / len(other.words),
            own,
            theirs,
            own - theirs,
            len(side.words) / len(other.words),
            len(side.lines) - len(other.lines),
            side.surplus("not"),
            side.surplus("without"),
            _past_share(side) - _past_share(other),
        ]

    def word(self, at: int) -> list[float]:
        word, found = self.side.words[at], self.found.get(at, [])
        marks = {finding.kind: 1 + (None not in finding[1:3]) + 2 * finding.certain for finding in found}
        return [
            _POS.get(word.pos, 8),
            _DEP.get(word.dep.partition(":")[0], 3),
            word.content,
            word.zipf,
            len(word.text),
            word.name,
            word.number + (word.amount is not None),
            bool(word.contrasts),
            self.lemmas[word.lemma],
            not self.side.anchored[at]
            and (word.content or word.number)
            and mentioned_nearby(self.side, word),
            *(marks.get(kind, 0) for kind in _FINDINGS),
            max(marks.values(), default=0),
            *(pull[at] for pull in self.pull),
        ]

    def cue(self, at: int) -> list[float]:
        side, other, word = self.side, self.other, self.side.words[at]
        cue = word.cues[0] if word.cues else ""
        family = FAMILIES[FAMILY_OF[cue]].cues if cue else ()
        near = {there: min(side.offsets(at, there)) for there in other.loose} if cue else {}

        def nearest(places: Iterable[int]) -> int:
            return min([_FAR, *(near[there] for there in places)])

        rivals = [
            there for there in near if any(each in family and each != cue for each in other.words[there].cues)
        ]
        rival = other.words[min(rivals, key=near.__getitem__)].cues if rivals else ()
        step = next((family.index(each) - family.index(cue) for each in rival if each in family), 0)
        return [
            *(each.cues.index(cue) + 1 if cue in each.cues else 0 for each in FAMILIES.values()),
            side.surplus(cue),
            other.cues[cue],
            sum(map(side.surplus, family)),
            sum(other.cues[each] for each in family),
            nearest(rivals),
            step,
            abs(step),
            nearest(there for there in near if other.words[there].content),
            nearest(
                there
                for there in near
                if {"without", "not", "only", "seldom", "few"} & set(other.words[there].cues)
            ),
            nearest(there for there in near if has_negating_affix(other.words[there], self.lexicon)),
            nearest(there for there in near if other.words[there].cues and not other.words[there].content),
        ]

    def match(self, at: int) -> list[float]:
        side, word, there = self.side, self.side.words[at], self.side.partner[at]
        common = [side.anchored[at], *(best[at] for best in self.best), self.best_loose[at], self.covered[at]]
        if there is None:
            return [*common, *[-1.0] * 11]
        twin = self.other.words[there]
        texts = [word.text.lower(), twin.text.lower()]
        return [
            *common,
            side.likeness[at, there],
            side.in_context[at, there],
            side.alone[at, there],
            word.pos == twin.pos,
            4 + (word.zipf - twin.zipf) * (1 if side.is_output else -1),
            min(sum(side.offsets(at, there)), _FAR),
            _shared_start(*texts),
            _shared_start(*(text[::-1] for text in texts)),
            word.morph == twin.morph,
            None not in (_tense(word), _tense(twin)) and _tense(word) != _tense(twin),
            word.morph.get("Voice") != twin.morph.get("Voice"),
        ]

    def place(self, at: int) -> list[float]:
        """What stands between the same two anchors, here and on the other side."""
        side, other = self.side, self.other
        left, right = side.gaps[at]
        opening, closing = side.across(left), side.across(right)
        after = range(
            opening + 1, other.gaps[opening][1] if opening >= 0 else min(self._first_anchor, len(other.words))
        )
        before = range(
            other.gaps[closing][0] + 1 if closing < len(other.words) else self._last_anchor + 1, closing
        )
        gap, facing = range(left + 1, right), sorted({*after, *before})
        heavy = [place for place in gap if side.words[place].content]
        own, theirs = len(heavy), _content(other, facing)
        return [
            len(gap),
            own,
            len(facing),
            theirs,
            own - theirs,
            min(len(after), len(before)),
            max(min(closing - opening, _FAR), -2),
            at - left,
            right - at,
            _POS.get(side.words[left + 1].pos, 8),
            self.loose_share[side.line_of[at]],
            right == len(side.words) or side.line_of[right] != side.line_of[at],
            left < 0 or side.line_of[left] != side.line_of[at],
            sum(self.best[0][place] for place in heavy) / own if own else 1,
            min((self.best[0][place] for place in heavy), default=1),
            min((self.best_across[there] for there in facing if other.words[there].content), default=1),
            max((side.likeness[at, there] for there in facing), default=-1),
            sum(side.anchored[max(at - 3, 0) : at + 4]) / len(side.anchored[max(at - 3, 0) : at + 4]),
        ]

    @property
    def _first_anchor(self) -> int:
        return 0 if self.other.anchored[0] else self.other.gaps[0][1]

    @property
    def _last_anchor(self) -> int:
        return len(self.other.words) - 1 if self.other.anchored[-1] else self.other.gaps[-1][0]

    def syntax(self, at: int) -> list[float]:
        side, other, word = self.side, self.other, self.side.words[at]
        twin, head = side.counterpart(word), side.index.get(word.head) if word.head else None
        head_twin = side.counterpart(word.head)
        below = [word]
        for each in below:
            below += (
                [child for child in each.children if child in side.index and child not in below]
                if len(below) < 30
                else []
            )
        inside = [side.index[each] for each in below]
        spare = (
            [other.index[child] for child in head_twin.children if child in other.index] if head_twin else []
        )
        following = next((each for each in side.words[at + 1 : at + 5] if each.content), None)
        return [
            len(inside),
            sum(not side.anchored[place] for place in inside) / len(inside),
            _content(side, inside),
            -1 if head is None else self.best[0][head],
            _content(other, spare),
            any(not other.anchored[there] and other.words[there].dep == word.dep for there in spare),
            -1 if head_twin is None else _negated(word.head) != _negated(head_twin),
            -1 if twin is None else _negated(word) != _negated(twin),
            -1 if twin is None else twin.head is head_twin,
            -1
            if twin is None
            else (word.role != twin.role)
            + ({word.role, twin.role} == {AGENT, PATIENT})
            + (word.role != twin.role and bool(word.role and twin.role)),
            -1 if following is None else self.best[0][side.index[following]],
            self._clause_likeness(at),
            has_negating_affix(word, self.lexicon),
        ]

    def _clause_likeness(self, at: int) -> float:
        """For a cue: how near a cue of its own kind stands to the counterpart of the words around it."""
        side, cues = self.side, self.side.words[at].cues
        alike = [there for there, word in enumerate(self.other.words) if cues and cues[0] in word.cues]
        return min([_FAR, *(min(side.offsets(at, there)) for there in alike)])
