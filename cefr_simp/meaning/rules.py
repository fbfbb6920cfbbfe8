"""Changes that are all but certain to be errors. They are named whatever the model says."""

from collections.abc import Iterator

from cefr_simp.meaning.alignment import SAME, Alignment, Side
from cefr_simp.meaning.cues import CLASHES, FAMILIES, FAMILY_OF
from cefr_simp.meaning.facts import absent, changed_facts, ends, mentioned_nearby
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.lexicon import Lexicon
from cefr_simp.meaning.reading import Word
from cefr_simp.meaning.swaps import swaps


def findings(alignment: Alignment) -> list[Finding]:
    checks = (changed_facts, _negations, _clashes, swaps, _sentences)
    return [finding for check in checks for finding in check(alignment)]


def negates(word: Word, other: Word, lexicon: Lexicon) -> bool:
    """Whether `word` is `other` with a prefix such as "o" or "un"."""
    return any(
        form.startswith(prefix) and len(form) > len(prefix) + 2 and form[len(prefix) :] in other.forms
        for prefix in lexicon.negating_prefixes
        for form in word.forms
    )


def has_negating_affix(word: Word, lexicon: Lexicon) -> bool:
    lower = word.text.lower()
    return word.pos in ("ADJ", "ADV", "VERB", "NOUN") and (
        lower.startswith(lexicon.negating_prefixes) or lower.endswith(lexicon.negating_suffixes)
    )


def _unnegated_twin(side: Side, at: int) -> int | None:
    """For a word with a negation built in, its opposite: "får" for "förbjudet"."""
    other, rest = side.other, [cue for cue in side.words[at].cues if cue != "not"]
    if not rest or any(other.cues[cue] for cue in ("not", "without", "only")):
        return None
    return next((there for there in other.loose if list(other.words[there].cues) == rest), None)


def _negations(alignment: Alignment) -> Iterator[Finding]:
    for side in alignment.sides:
        other = side.other
        if side.surplus("not") <= 0:
            continue
        for at in side.loose:
            if "not" not in side.words[at].cues:
                continue
            if (there := _unnegated_twin(side, at)) is not None:
                yield Finding("negation", *ends(side, at, there))
                continue
            left, right = side.gaps[at]
            opening, closing = side.across(left), side.across(right)
            between = [
                *side.words[left + 1 : at],
                *side.words[at + 1 : right],
                *other.words[opening + 1 : closing],
            ]
            # Nothing else changed at this place, and no word near it can carry the negation.
            alone = (
                opening < closing
                and len(between) <= 2
                and not any(word.content or "not" in word.cues for word in between)
            )
            carried = any(
                min(side.offsets(at, there)) < 6 and (other.words[there].content or other.words[there].cues)
                for there in other.loose
            )
            yield Finding("negation", *ends(side, at), alone and not carried)


def contrast(one: Word, other: Word, lexicon: Lexicon) -> str | None:
    """The kind of problem, if the two words exclude each other."""
    if one.contrasts.isdisjoint(other.contrasts):
        shared = {name for name, _ in one.contrasts} & {name for name, _ in other.contrasts}
        if shared:
            return min(shared).split()[0]
    if one.content and other.content and (negates(one, other, lexicon) or negates(other, one, lexicon)):
        return "antonym"
    return None


def _clashes(alignment: Alignment) -> Iterator[Finding]:
    source, output = alignment.sides
    # "inte lätt" is "svårt", and "not after" is "before".
    same_polarity = source.surplus("not") == 0
    for at in source.loose:
        word = source.words[at]
        for there in output.loose:
            theirs = output.words[there]
            if not (
                (word.cues and theirs.cues)
                or (word.contrasts and theirs.contrasts)
                or source.spelling[at, there] > 0.4
            ):
                continue
            if source.likeness[at, there] >= SAME:
                continue
            left, right = source.offsets(at, there)
            cues = [
                (own, cue)
                for own in word.cues
                for cue in theirs.cues
                if {own, cue} in CLASHES and source.surplus(own) > 0 and output.surplus(cue) > 0
            ]
            if cues:
                family = FAMILY_OF[cues[0][0]]
                if family in ("link", "person", "period", "certainty") or "shall" in cues[0]:
                    placed = left == right == 0 and len(source.loose) + len(output.loose) <= 4
                elif {"before", "after"} & set(cues[0]):
                    placed = right == 0
                else:
                    placed = min(left, right) <= (0 if family in ("share", "modal") else 3)
                # "must not", "may not" and "cannot" all forbid.
                unnegated = same_polarity and not (family == "modal" and _near_negation(output, there))
                yield Finding(FAMILIES[family].kind, at, there, placed and unnegated)
            elif kind := contrast(word, theirs, alignment.lexicon):
                placed = left == right == 0 or (
                    min(left, right) == 0 and word.content and word.pos == theirs.pos
                )
                weekday = (
                    kind == "time"
                    and not source.surplus("without")
                    and absent(source, at)
                    and absent(output, there)
                )
                yield Finding(kind, at, there, (placed and same_polarity) or weekday)


def _near_negation(side: Side, at: int) -> bool:
    return any("not" in word.cues for word in side.words[max(at - 1, 0) : at + 3])


def _sentences(alignment: Alignment) -> Iterator[Finding]:
    """A whole sentence of which the other side has no trace."""
    for side in alignment.sides:
        spare = sum(side.other.words[there].content for there in side.other.loose)
        for line in side.lines if len(side.lines) > 1 else ():
            places = [at for at, word in enumerate(side.words) if side.line_of[at] == line and word.content]
            lone = [at for at in places if not side.anchored[at]]
            if len(lone) > 1 and len(lone) >= 0.75 * len(places):
                unheard = sum(not mentioned_nearby(side, side.words[at]) for at in lone)
                certain = unheard > 1 and 3 * spare < unheard and side.likeness[lone].max(axis=1).mean() < 0.6
                yield Finding("sentence", *ends(side, lone[0]), certain)
