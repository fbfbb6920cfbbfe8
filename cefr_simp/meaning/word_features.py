"""The evidence in a word itself, and in its likeness to the words of the other side."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from operator import eq

import numpy as np

from cefr_simp.meaning.alignment import Alignment, Side
from cefr_simp.meaning.cues import FAMILIES, FAMILY_OF
from cefr_simp.meaning.facts import mentioned_nearby
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.moves import move_rows
from cefr_simp.meaning.place_features import FAR, POS, negated, new_content
from cefr_simp.meaning.reading import Word
from cefr_simp.meaning.rules import contrast, has_negating_affix
from cefr_simp.models.encoder import unit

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
_LIMITING = {"without", "not", "only", "seldom", "few"}
_NO_CUE: list[float] = [*[0] * (len(FAMILIES) + 4), FAR, 0, 0, *[FAR] * 4]


def _tense(word: Word) -> str | None:
    return word.morph.get("Tense") if word.morph.get("VerbForm") == "Fin" else None


def _shared_start(one: str, other: str) -> int:
    return [*map(eq, one, other, strict=False), False].index(False)


def _past_share(side: Side) -> float:
    tenses = [tense for word in side.words if (tense := _tense(word))]
    return tenses.count("Past") / max(len(tenses), 1)


class View:
    """One side's words, seen against the other side."""

    def __init__(self, alignment: Alignment, side: Side, found: Sequence[Finding]) -> None:
        self.side, self.other, self.lexicon = side, side.other, alignment.lexicon
        other = side.other
        self.found: dict[int, list[Finding]] = {}
        for finding in found:
            if (at := finding.output if side.is_output else finding.source) is not None:
                self.found.setdefault(at, []).append(finding)
        matrices = side.likeness, side.in_context, side.alone, side.spelling
        self.best = np.array(matrices).max(axis=2).T.tolist()
        self.best_loose = (side.likeness * ~np.array(other.anchored)).max(axis=1).tolist()
        self.covered = ((side.trigrams @ other.trigrams.any(axis=0)) / side.trigrams.sum(axis=1)).tolist()
        # How much of the difference between the two sentence vectors each word accounts for.
        difference = unit(side.mean) - unit(other.mean)
        pulls = side.centred @ difference, side.own_vectors @ difference, side.own_vectors @ unit(other.mean)
        self.pull = np.array(pulls).T.tolist()
        self.lemmas = Counter(word.lemma for word in side.words)
        self.lemmas.subtract(word.lemma for word in other.words)
        self.moves = move_rows(side)

    def suspect(self, at: int) -> bool:
        side, word = self.side, self.side.words[at]
        if not side.anchored[at] or at in self.found or self.moves[at][0] > 0:
            return True
        twin = self.other.words[side.across(at)]
        if word.text.lower() != twin.text.lower():
            return True
        return not side.in_place(at) and bool(
            word.cues
            or (word.role != twin.role and word.pos in ("NOUN", "PROPN", "PRON"))
            or negated(word) != negated(twin)
        )

    def totals(self) -> list[float]:
        side, other = self.side, self.other
        own, theirs = new_content(side, side.loose), new_content(other, other.loose)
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
            side.surplus("not") + side.surplus("without") + self._affixes(side) - self._affixes(other),
            other.cues["not"],
        ]

    def _affixes(self, side: Side) -> int:
        return sum(has_negating_affix(side.words[at], self.lexicon) for at in side.loose)

    def word(self, at: int) -> list[float]:
        word, found = self.side.words[at], self.found.get(at, [])
        changed = [self.other.words[there] for there in self.other.loose] if word.contrasts else []
        marks = {finding.kind: 1 + (None not in finding[1:3]) + 2 * finding.certain for finding in found}
        return [
            POS.get(word.pos, 8),
            _DEP.get(word.dep.partition(":")[0], 3),
            word.content,
            word.zipf,
            len(word.text),
            word.name,
            word.number + (word.amount is not None),
            bool(word.contrasts),
            any(not word.contrasts.isdisjoint(theirs.contrasts) for theirs in changed),
            any(
                contrast(word, theirs, self.lexicon)
                for theirs in changed
                if word.contrasts and theirs.contrasts
            ),
            has_negating_affix(word, self.lexicon),
            self.lemmas[word.lemma],
            not self.side.anchored[at]
            and (word.content or word.number)
            and mentioned_nearby(self.side, word),
            *[marks.get(kind, 0) for kind in _FINDINGS],
            max(marks.values(), default=0),
            *self.pull[at],
        ]

    def cue(self, at: int) -> list[float]:
        side, other, word = self.side, self.other, self.side.words[at]
        if not word.cues:
            return _NO_CUE
        cue = word.cues[0]
        family = FAMILIES[FAMILY_OF[cue]].cues
        rivals = [
            there
            for there in other.loose
            for each in other.words[there].cues
            if each in family and each != cue
        ]
        rival = (
            other.words[min(rivals, key=lambda there: min(side.offsets(at, there)))].cues if rivals else ()
        )
        step = next((family.index(each) - family.index(cue) for each in rival if each in family), 0)
        return [
            *[each.cues.index(cue) + 1 if cue in each.cues else 0 for each in FAMILIES.values()],
            side.surplus(cue),
            other.cues[cue],
            sum(map(side.surplus, family)),
            sum(other.cues[each] for each in family),
            side.nearest(at, rivals, FAR),
            step,
            abs(step),
            *[side.nearest(at, places, FAR) for places in self._carriers],
        ]

    @cached_property
    def _carriers(self) -> list[list[int]]:
        """Four kinds of new word on the other side that may say what a cue said."""
        loose = [(there, self.other.words[there]) for there in self.other.loose]
        return [
            [there for there, word in loose if word.content],
            [there for there, word in loose if not _LIMITING.isdisjoint(word.cues)],
            [there for there, word in loose if has_negating_affix(word, self.lexicon)],
            [there for there, word in loose if word.cues and not word.content],
        ]

    def match(self, at: int) -> list[float]:
        side, word, there = self.side, self.side.words[at], self.side.partner[at]
        common = [side.anchored[at], *self.best[at], self.best_loose[at], self.covered[at]]
        if there is None:
            return [*common, *[-1.0] * 11]
        twin = self.other.words[there]
        own, theirs = word.text.lower(), twin.text.lower()
        return [
            *common,
            side.likeness[at, there],
            side.in_context[at, there],
            side.alone[at, there],
            word.pos == twin.pos,
            4 + (word.zipf - twin.zipf) * (1 if side.is_output else -1),
            min(sum(side.offsets(at, there)), FAR),
            _shared_start(own, theirs),
            _shared_start(own[::-1], theirs[::-1]),
            word.morph == twin.morph,
            None not in (_tense(word), _tense(twin)) and _tense(word) != _tense(twin),
            word.morph.get("Voice") != twin.morph.get("Voice"),
        ]
