"""HTML, read with a tokeniser that tells where in the file each part stands."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape, unescape
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cefr_simp.documents.paragraph import Paragraph, prose_paragraphs
from cefr_simp.documents.pieces import Piece, Role, Splice, Unplaceable
from cefr_simp.documents.text_document import TextDocument, bounds_of, text_pieces
from cefr_simp.files.kinds import reading

_INLINE = {
    Role.PROSE: "b strong i em u mark small big span font bdi bdo dfn nobr o:p",
    Role.LINK: "a",
    Role.VERBATIM: "code kbd samp var tt time data abbr q cite sub ins output ruby rt math button label",
    Role.RAISED: "sup",
    Role.MARK: "del s strike svg picture video audio iframe object select textarea script",
}
"""The elements that stand inside a paragraph, the strictest role last. Any other starts a new paragraph."""
_ROLES = {tag: role for role, tags in _INLINE.items() for tag in tags.split()}
_STRICTNESS = tuple(_INLINE)
_NOT_PROSE = re.compile(
    "head|title|style|template|noscript|pre|xmp|h[1-6]|nav|address|blockquote|th|caption|dt|summary|legend"
)
_EMPTY = re.compile("area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_CLOSED_BY = {
    "head": ("body",),
    "p": ("p", "li", "td", "th", "tr", "dd", "dt"),
    "li": ("li",),
    **dict.fromkeys(("dt", "dd"), ("dt", "dd")),
    **dict.fromkeys(("td", "th", "caption"), ("td", "th", "tr", "thead", "tbody")),
}
"""The end tags that may be left out."""
_TAG = re.compile("<[A-Za-z/!?]")
_ENTITY = re.compile(r"&#?\w+;?")

Attributes = list[tuple[str, str | None]]


class _Event(NamedTuple):
    kind: str
    start: int
    line: int = 0
    tag: str = ""
    attributes: tuple[tuple[str, str | None], ...] = ()


class _Element(NamedTuple):
    tag: str = ""
    style: int | tuple[()] = ()
    role: Role = Role.PROSE
    is_prose: bool = True


class HtmlDocument(TextDocument):
    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path, encoding)
        with reading(path):
            events = _Tokeniser(self.source).events
        self.paragraphs = list(_Reader(self.source).paragraphs(events))
        if self._bytes.isascii() and len(self._bytes) == len(self.source):
            # Such a page may declare any character set, and entities are right in all of them.
            self._encoding = "ascii"

    def _fit(self, paragraph: Paragraph, text: str) -> list[Splice]:
        """A bare < of the source must not open a tag with the words that now follow it."""
        splices = super()._fit(paragraph, text)
        before = self.source[slice(*bounds_of(paragraph))]
        if splices and len(_TAG.findall(self._rewritten(paragraph, splices))) > len(_TAG.findall(before)):
            raise Unplaceable("The rewrite would turn a < into a tag.")
        return splices

    def _escape(self, text: str) -> str:
        return escape(text, quote=False)


class _Tokeniser(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.events: list[_Event] = []
        self._lines = [0, *(match.end() for match in re.finditer("\n", source))]
        self.feed(source)
        self.close()
        self.events.append(_Event("end", len(source)))

    def _note(self, kind: str, tag: str = "", attributes: Attributes | None = None) -> None:
        line, column = self.getpos()
        self.events.append(_Event(kind, self._lines[line - 1] + column, line, tag, tuple(attributes or ())))

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._note("empty" if _EMPTY.fullmatch(tag) else "open", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        self._note("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("close", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("unseen")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._open = [_Element()]
        self._counts: Counter[str] = Counter()
        self._styles: dict[object, int] = {}

    def paragraphs(self, events: list[_Event]) -> Iterator[Paragraph]:
        pieces: list[Piece] = []
        line = 0
        for event, following in pairwise(events):
            inside = self._open[-1]
            if event.kind == "open":
                self._enter(event)
            elif event.kind == "close":
                self._leave(event.tag)
            is_inline = (
                event.tag in (*_ROLES, "", "br", "img", "input", "wbr") or inside.role is not Role.PROSE
            )
            if not is_inline:
                yield from prose_paragraphs(line, pieces)
                pieces, line = [], 0
            elif inside.is_prose:
                pieces += self._pieces(event, following.start, inside)
                if not line and event.kind == "text" and self._source[event.start : following.start].strip():
                    line = event.line
        yield from prose_paragraphs(line, pieces)

    def _pieces(self, event: _Event, end: int, inside: _Element) -> Iterator[Piece]:
        start, now = event.start, self._open[-1]
        if event.kind == "text" and inside.role is not Role.MARK:
            yield from self._text(start, end, inside)
        elif event.tag == "br":
            yield Piece(" ", (start, end), inside.style, Role.BREAK)
        else:
            yield Piece("", (start, start), inside.style, inside.role)
            if event.tag in ("img", "input") or Role.MARK in (inside.role, now.role):
                yield Piece("", (start, end), role=Role.MARK)
            yield Piece("", (end, end), now.style, now.role)

    def _text(self, start: int, end: int, inside: _Element) -> Iterator[Piece]:
        for entity in _ENTITY.finditer(self._source, start, end):
            if len(character := unescape(entity[0])) == 1:
                yield from text_pieces(self._source, start, entity.start(), inside.style, inside.role)
                yield Piece(character, entity.span(), inside.style, inside.role)
                start = entity.end()
        yield from text_pieces(self._source, start, end, inside.style, inside.role)

    def _enter(self, event: _Event) -> None:
        while event.tag in _CLOSED_BY.get(self._open[-1].tag, ()):
            self._leave(self._open[-1].tag)
        parent, attributes = self._open[-1], dict(event.attributes)
        is_fixed = attributes.get("translate") == "no" or "hidden" in attributes
        if event.tag in _ROLES:
            role = _ROLES[event.tag] if event.tag != "a" or "href" in attributes else Role.PROSE
            if "hidden" in attributes or {role, parent.role} == {Role.LINK, Role.RAISED}:
                role = Role.MARK
            role = max(role, parent.role, Role.VERBATIM if is_fixed else role, key=_STRICTNESS.index)
            # A number stands for all the elements around, so that deep nesting costs no more.
            style = self._styles.setdefault((parent.style, event.tag, event.attributes), len(self._styles))
            element = _Element(event.tag, style, role, parent.is_prose)
        else:
            is_prose = parent.is_prose and not is_fixed and not _NOT_PROSE.fullmatch(event.tag)
            element = parent._replace(tag=event.tag, is_prose=is_prose)
        self._open.append(element)
        self._counts[event.tag] += 1

    def _leave(self, tag: str) -> None:
        while self._counts[tag]:
            closed = self._open.pop().tag
            self._counts[closed] -= 1
            if closed == tag:
                return
