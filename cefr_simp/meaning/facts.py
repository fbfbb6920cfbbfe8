"""Finds changed facts: addresses, numbers and names."""

import re
from collections.abc import Iterator

from cefr_simp.meaning.alignment import SAME, Alignment, Side
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.reading import Word


def changed_facts(alignment: Alignment) -> Iterator[Finding]:
    for check in (_addresses, _numbers, _names):
        yield from check(alignment)


def ends(side: Side, own: int, theirs: int | None = None) -> tuple[int | None, int | None]:
    """The source's place first."""
    return (theirs, own) if side.is_output else (own, theirs)


def absent(side: Side, at: int) -> bool:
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
        [at for at in side.loose if side.words[at].address and absent(side, at)] for side in alignment.sides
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
        [at for at in side.loose if side.words[at].number and absent(side, at)] for side in alignment.sides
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
            yield Finding("number", *ends(side, place, facing))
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
    return absent(side, at) and not spelt_out


def _stem(name: str) -> str:
    return re.split("[-:]", name)[0].removesuffix("s")
