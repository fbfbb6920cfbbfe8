"""Finds swapped roles: who arrested whom, and which figure belongs to what."""

from collections.abc import Iterator

from cefr_simp.meaning.alignment import Alignment, Side
from cefr_simp.meaning.finding import Finding
from cefr_simp.meaning.roles import AGENT, PATIENT


def swaps(alignment: Alignment) -> Iterator[Finding]:
    """Two words that have taken each other's place."""
    source, output = alignment.sides
    movers = [
        at
        for at, word in enumerate(source.words)
        if source.anchored[at] and (word.pos in ("NOUN", "PROPN", "PRON") or word.number or word.name)
    ]
    for first, a in enumerate(movers):
        for b in movers[first + 1 : first + 12]:
            one, two = source.words[a], source.words[b]
            new_one, new_two = output.words[source.across(a)], output.words[source.across(b)]
            if not one.forms.isdisjoint(two.forms) or _one_date(source, a, b):
                continue
            roles = (
                one.role
                and two.role
                and one.role != two.role
                and (one.role, two.role) == (new_two.role, new_one.role)
            )
            if roles and one.head is two.head and new_one.head is new_two.head:
                verb = (
                    one.head in source.index
                    and source.anchored[source.index[one.head]]
                    and source.counterpart(one.head) is new_one.head
                )
                copula = one.head is not None and not one.head.content
                yield Finding(
                    "roles",
                    a,
                    source.across(b),
                    bool(verb)
                    and not copula
                    and (bool({AGENT, PATIENT} & {one.role, two.role}) or _traded(source, a, b)),
                )
            elif _traded(source, a, b) and not _listed(source, a, b):
                kind = "number" if one.number and two.number else "roles"
                yield Finding(kind, a, source.across(b), _only_traded(source, a, b))
            elif roles:
                yield Finding("roles", a, source.across(b), False)


def _traded(side: Side, a: int, b: int) -> bool:
    """Each stands next to a neighbour that the other had."""

    def took_place(mover: int, place: int) -> bool:
        return any(
            0 <= near < len(side.words)
            and near != mover
            and side.anchored[near]
            and side.across(near) - side.across(mover) == near - place
            for near in (place - 1, place + 1)
        )

    return side.across(a) > side.across(b) and took_place(a, b) and took_place(b, a)


def _one_date(side: Side, a: int, b: int) -> bool:
    """The parts of a date can be written in any order."""
    amounts = [word.amount for word in side.words[a : b + 1]]
    return all(amounts) and any(amount and amount.is_month for amount in amounts)


def _listed(side: Side, a: int, b: int) -> bool:
    return (b - a <= 2 and side.words[b].dep == "conj") or all(
        word.pos == "CCONJ" for word in side.words[a + 1 : b]
    )


def _only_traded(side: Side, a: int, b: int) -> bool:
    """The words between the two are still there, in their order."""
    start = side.across(b)
    intact = side.across(a) - start == b - a and all(
        side.partner[at] == start + at - a for at in range(a + 1, b)
    )
    one, two = side.words[a], side.words[b]
    # Swedish puts a fronted object before the verb, and "A is B" can be said either way round.
    return intact and (
        (one.number and two.number)
        or (one.name and two.name and any(word.content for word in side.words[a + 1 : b]))
    )
