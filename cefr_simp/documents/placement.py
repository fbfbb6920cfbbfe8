"""Fits a rewrite in between a paragraph's markup, which itself never moves."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from cefr_simp.documents.alignment import Alignment, Bounds
from cefr_simp.documents.paragraph import Paragraph, Stretch
from cefr_simp.documents.pieces import ADDRESS, Piece, Role, Splice, Unplaceable
from cefr_simp.files.writing import UNWRITABLE

_SPACES = re.compile(r"[^\S\u00a0\u202f]+")


def splices_for(paragraph: Paragraph, rewrite: str) -> list[Splice]:
    """The fewest changes that turn the paragraph into `rewrite`, in order. Raises Unplaceable."""
    if rewrite == paragraph.text:
        return []
    rewrite = UNWRITABLE.sub("", _SPACES.sub(" ", rewrite)).strip()
    _check(paragraph, rewrite)
    whole = paragraph.lead + rewrite + paragraph.whole[len(paragraph.lead) + len(paragraph.text) :]
    alignment = Alignment(paragraph.whole, whole)
    splices: list[Splice] = []
    piece = done = 0
    space = ""
    for stretch, (start, end) in zip(paragraph.stretches, _places(paragraph, alignment), strict=True):
        splices += _ordinary(paragraph, paragraph.pieces[piece : stretch.first], space + whole[done:start])
        if stretch.role in (Role.PROSE, Role.LINK):
            own = [each for each in paragraph.pieces[stretch.first : stretch.last] if each.text]
            splices += _spread(own, whole[start:end])
        piece, done = stretch.last, end
        # An image between two spaces stays between two, though the rewrite has only one.
        around = paragraph.whole[stretch.start - 1 : stretch.end + 1], whole[start - 1 : start]
        space = " " if stretch.role is Role.MARK and around == ("  ", " ") else ""
    return [*splices, *_ordinary(paragraph, paragraph.pieces[piece:], space + whole[done:])]


def _check(paragraph: Paragraph, rewrite: str) -> None:
    if paragraph.locked:
        raise Unplaceable(paragraph.locked)
    if not rewrite:
        raise Unplaceable("The rewrite is empty.")
    if Counter(ADDRESS.findall(rewrite)) != Counter(ADDRESS.findall(paragraph.text)):
        raise Unplaceable("The rewrite adds, drops or changes an address.")
    if paragraph.text.endswith(":") and not rewrite.endswith(":"):
        raise Unplaceable("The rewrite no longer leads in to what follows the colon.")


def _places(paragraph: Paragraph, alignment: Alignment) -> list[Bounds]:
    new = alignment.new.text
    places: list[Bounds] = []
    done = 0
    for stretch in paragraph.stretches:
        found = _mark(alignment, stretch.start) if stretch.role is Role.MARK else _words(alignment, stretch)
        if found is None or new[found[0] : done].strip():
            raise Unplaceable(_lost(paragraph, stretch))
        places.append((max(found[0], done), done := max(found[1], done)))
    # A word that crossed the edge of an emphasis shows that the edge is in the wrong place.
    for old_start, new_start in alignment.distinctive_words() if places else ():
        for stretch, (start, end) in zip(paragraph.stretches, places, strict=True):
            if (stretch.start <= old_start < stretch.end) != (start <= new_start < end):
                raise Unplaceable(_lost(paragraph, stretch))
    return places


def _words(alignment: Alignment, stretch: Stretch) -> Bounds | None:
    old, new = alignment.old.text, alignment.new.text
    words = old[stretch.start : stretch.end]
    start, end = stretch.end - len(words.lstrip()), stretch.start + len(words.rstrip())
    found = alignment.same_words(start, end)
    if found is None and stretch.role is Role.PROSE:
        opening, closing = alignment.boundary(start, opens=True), alignment.boundary(end, opens=False)
        if opening is not None and closing is not None and _is_alike(words, new[opening:closing]):
            found = opening, closing
    if found is None:
        return None
    # The stretch keeps the spaces at its edges.
    takes_before = start > stretch.start and new[: found[0]][-1:].isspace()
    takes_after = end < stretch.end and new[found[1] :][:1].isspace()
    return found[0] - takes_before, found[1] + takes_after


def _is_alike(words: str, replacement: str) -> bool:
    """Whether one could have replaced the other, and not a whole clause around it."""
    before, after = len(words.split()), len(replacement.split())
    return any(map(str.isalnum, replacement)) and after <= 2 * before + 1


def _mark(alignment: Alignment, offset: int) -> Bounds | None:
    """It follows the word that it followed. One that closed a sentence closes that word's sentence."""
    old, new = alignment.old, alignment.new
    before, after = old.text[:offset], old.text[offset:]
    if not before.strip():
        return offset, offset
    if not after.strip(" .!?") and new.text.endswith(after):
        return (at := len(new.text) - len(after)), at
    end = len(before.rstrip())
    words = (at for at in reversed(old.covering(0, end)) if old.keys[at][0].isalnum())
    word = next(words, None)
    found = None if word is None else alignment.same_words(old.starts[word], min(old.ends[word], end))
    place = found[1] if found else None
    if end in old.sentence_ends:
        # The last word may have been replaced, while the full stop is still there.
        place = place or alignment.boundary(end, opens=False)
        place = (
            None
            if place is None
            else [*new.sentence_ends, len(new.text)][bisect_left(new.sentence_ends, place)]
        )
    elif place is None:
        place = alignment.boundary(end, opens=False)
    elif word is not None and new.text.startswith(punctuation := old.text[old.ends[word] : end], place):
        place += len(punctuation)
    if place is None:
        return None
    place += end < offset and new.text[place : place + 1].isspace()
    return place, place


def _lost(paragraph: Paragraph, stretch: Stretch) -> str:
    if stretch.role is Role.MARK:
        words = " ".join(paragraph.whole[: stretch.start].split()[-3:])
        return f'The footnote mark or image after "{words}" has no sure place in the rewrite.'
    words = paragraph.whole[stretch.start : stretch.end].strip()
    kind = {Role.PROSE: "formatting of", Role.LINK: "link"}.get(stretch.role, "code or field")
    return f'The {kind} "{words[:60]}" has no sure place in the rewrite.'


def _ordinary(paragraph: Paragraph, pieces: Sequence[Piece], text: str) -> Iterator[Splice]:
    own = [piece for piece in pieces if piece.role is Role.PROSE and piece.style in (paragraph.style, None)]
    # A space in another style can be deleted, but must not take new words.
    spaces = [piece for piece in pieces if piece.text]
    if not any(piece.text for piece in own):
        if text == "".join(piece.text for piece in spaces):
            return
        if not own and text.strip():
            raise Unplaceable("The rewrite puts words where the formatting leaves no room for them.")
    hosts = [piece for piece in own if piece.text] or own[:1] or spaces
    if not hosts:
        raise Unplaceable("The rewrite parts words that the formatting holds together.")
    chosen = {id(piece) for piece in hosts}
    yield from _spread([piece for piece in pieces if piece.text or id(piece) in chosen], text, chosen)


def _spread(pieces: Sequence[Piece], text: str, hosts: set[int] | None = None) -> Iterator[Splice]:
    """Changes only the words that differ, so that the rest keeps its line breaks, entities and runs."""
    old = "".join(piece.text for piece in pieces)
    offsets = [0, *accumulate(len(piece.text) for piece in pieces)]
    for (start, end), (new_start, new_end) in Alignment(old, text, fold_case=False).changes():
        if start < end and new_start < new_end and old[start].isspace() and text[new_start].isspace():
            start, new_start = start + 1, new_start + 1
        if start < end and new_start < new_end and old[end - 1].isspace() and text[new_end - 1].isspace():
            end, new_end = end - 1, new_end - 1
        # The pieces that the change covers or touches.
        near = range(max(bisect_left(offsets, start) - 1, 0), min(bisect_right(offsets, end), len(pieces)))
        host = max(
            near, key=lambda at: (hosts is None or id(pieces[at]) in hosts, offsets[at + 1] > start, -at)
        )
        for at in near:
            low, high = max(start, offsets[at]) - offsets[at], min(end, offsets[at + 1]) - offsets[at]
            if at == host or low < high:
                yield Splice(pieces[at], low, high, text[new_start:new_end] if at == host else "")
