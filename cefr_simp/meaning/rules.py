"""Changes that are all but certain to be errors. They are named whatever the model says."""

import re
from collections.abc import Iterator

from cefr_simp.meaning.alignment import SAME, Alignment, Side
from cefr_simp.meaning.cues import CLASHES, FAMILIES, FAMILY_OF
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.lexicon import Lexicon
from cefr_simp.meaning.reading import Word
from cefr_simp.meaning.swaps import swaps


def findings(alignment: Alignment) -> list[Finding]:
    checks = (_addresses, _numbers, _names, _negations, _clashes, swaps, _sentences)
    return [finding for check in checks for finding in check(alignment)]


def _ends(side: Side, own: int, theirs: int | None = None) -> tuple[int | None, int | None]:
    """The source's place first."""
    return (theirs, own) if side.is_output else (own, theirs)


def _absent(side: Side, at: int) -> bool:
    return bool(side.likeness[at].max() < SAME)


def _pair_off(side: Side, lost: list[int], new: list[int]) -> Iterator[tuple[int | None, int | None]]:
    """Each lost word with the new one nearest to its place, and then those left over."""
    new = list(new)
    for at in lost:
        there = min(new, key=lambda there: min(side.offsets(at, there)), default=None)
        if there is not None:
            new.remove(there)
        yield at, there
    yield from ((None, there) for there in new)


def _addresses(alignment: Alignment) -> Iterator[Finding]:
    lost, new = (
        [at for at in side.loose if side.words[at].address and _absent(side, at)] for side in alignment.sides
    )
    for at, there in _pair_off(alignment.source, lost, new):
        side, place = (alignment.source, at) if there is None else (alignment.output, there)
        if None not in (at, there) or (
            place is not None and side.words[place].forms.isdisjoint(side.other.reading.forms)
        ):
            yield Finding("address", at, there)


def mentioned_nearby(side: Side, word: Word) -> bool:
    amount = word.amount if word.number else None
    return any(
        not word.forms.isdisjoint(other.forms)
        or (amount and other.amount and other.number and amount.equals(other.amount))
        for other in side.other.nearby
    )


def _numbers(alignment: Alignment) -> Iterator[Finding]:
    source, output = alignment.sides
    lost, new = (
        [at for at in side.loose if side.words[at].number and _absent(side, at)] for side in alignment.sides
    )
    for at, there in _pair_off(source, lost, new):
        if at is not None and there is not None:
            moved = mentioned_nearby(source, source.words[at]) and mentioned_nearby(
                output, output.words[there]
            )
            yield Finding("number", at, there, not moved or min(source.offsets(at, there)) == 0)
            continue
        side, place = (source, at) if at is not None else (output, there)
        assert place is not None
        word = side.words[place]
        facing = next(
            (t for t in side.other.loose if side.other.words[t].amount and side.offsets(place, t) == (0, 0)),
            None,
        )
        if facing is not None:
            yield Finding("number", *_ends(side, place, facing))
        elif not mentioned_nearby(side, word):
            yield Finding("number", at, there, side.is_output and any(map(str.isdigit, word.text)))

    for at in source.loose:
        for there in output.loose if (own := source.words[at].amount) and not own.certain else ():
            theirs = output.words[there].amount
            if (
                own
                and theirs
                and not theirs.certain
                and min(source.offsets(at, there)) == 0
                and not own.equals(theirs)
            ):
                dimension = own.values[0].dimension
                if dimension == theirs.values[0].dimension:
                    yield Finding(
                        "number", at, there, source.offsets(at, there) == (0, 0) and bool(dimension)
                    )


def _names(alignment: Alignment) -> Iterator[Finding]:
    source, output = alignment.sides
    lost, new = (
        [at for at in side.loose if side.words[at].name and _unknown_name(side, at)]
        for side in alignment.sides
    )
    for at, there in _pair_off(source, lost, new):
        if at is not None and there is not None:
            strange = output.words[there].forms.isdisjoint(source.reading.forms)
            yield Finding("name", at, there, min(source.offsets(at, there)) <= (1 if strange else 0))
        elif at is not None and source.words[at].forms.isdisjoint(output.reading.forms):
            yield Finding("name", at, None, False)
        elif there is not None and output.words[there].forms.isdisjoint(source.reading.forms):
            yield Finding("name", None, there, False)


def _unknown_name(side: Side, at: int) -> bool:
    """Not on the other side in any shape: inflected, inside a compound, or as initials."""
    name, others = side.words[at].text.lower(), side.other.words
    for other in others:
        short, long = sorted((_stem(name), _stem(other.text.lower())), key=len)
        inside = len(short) > 3 and short in long and len(long) > len(short) + 3
        if (short == long and len(short) > 1) or (inside and other.content):
            return False
    initials = [
        "".join(word.text[0] for word in words if word.content).lower() for words in (side.words, others)
    ]
    if side.words[at].text.isupper() and len(name) > 1 and name in initials[1]:
        return False
    spelt_out = any(
        word.text.isupper()
        and len(word.text) > 1
        and name[0] in (short := word.text.lower())
        and short in initials[0]
        for word in others
    )
    return _absent(side, at) and not spelt_out


def _stem(name: str) -> str:
    return re.split("[-:]", name)[0].removesuffix("s")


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
                yield Finding("negation", *_ends(side, at, there))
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
            yield Finding("negation", *_ends(side, at), alone and not carried)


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
                    and _absent(source, at)
                    and _absent(output, there)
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
                yield Finding("sentence", *_ends(side, lone[0]), certain)
