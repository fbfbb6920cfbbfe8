"""Markdown: CommonMark with tables, footnotes, front matter and formulas."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from cefr_simp.documents.paragraph import Paragraph, prose_paragraphs
from cefr_simp.documents.pieces import ADDRESS, Piece, Role, Splice, Unplaceable
from cefr_simp.documents.text_document import TextDocument, bounds_of, text_pieces
from cefr_simp.files.paragraphs import line_starts

InlineRule = Callable[[StateInline, bool], bool]

_SPECIAL = re.compile(rf"({ADDRESS.pattern})|[\\`*\[\]<>|~${{}}]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$")
_STARTS_A_BLOCK = re.compile(
    r"(?<![^\r\n])([ \t]*)(?:(\d+)(?=[.)](?:\s|$))|(?=[-+*:]\s|[#>]|[-=]+\s*$))", re.M
)
_LINE_BREAK = re.compile(r"\\?[ \t]*\n[ \t]*")
_TAG = re.compile(r"<(/?)(\w*)")
_TAG_ROLES = {"a": Role.LINK, "sup": Role.RAISED, **dict.fromkeys(("code", "kbd", "sub"), Role.VERBATIM)}


class MarkdownDocument(TextDocument):
    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path, encoding)
        # The parser takes only \n. It skips the space after one, so every offset stays the same.
        self._text = _with_newlines(self.source)
        self._references: dict[str, Any] = {}
        tokens = _parser().parse(self.source, self._references)
        self.paragraphs = []
        self._blocks: dict[Paragraph, tuple[int, int]] = {}
        for line, start, end in self._prose_blocks(tokens):
            for paragraph in prose_paragraphs(line, self._pieces(self._text[start:end], start)):
                self.paragraphs.append(paragraph)
                self._blocks[paragraph] = start, end

    def _prose_blocks(self, tokens: list[Token]) -> Iterator[tuple[int, int, int]]:
        """The line, start and end of each paragraph and table cell that is not in a quotation."""
        starts = [*line_starts(self.source), len(self.source)]
        quoted = done = 0
        for opening, token in pairwise(tokens):
            quoted += opening.nesting if opening.tag == "blockquote" else 0
            if (
                quoted
                or opening.type not in ("paragraph_open", "td_open")
                or not (token.map and token.content)
            ):
                continue
            first, last = token.map
            if opening.type == "td_open":
                cell = token.content.replace("|", "\\|")
                start = self.source.find(cell, max(done, starts[first]), starts[last])
                done = start + len(cell)
            else:
                start = self.source.rfind(token.content.partition("\n")[0], starts[first], starts[first + 1])
                done = starts[first] + len(self.source[starts[first] : starts[last]].rstrip())
            if start >= 0:
                yield first + 1, start, done

    def _pieces(self, text: str, offset: int = 0) -> Iterator[Piece]:
        tokens = _parser().inline.parse(text, _parser(), self._references, [])
        for piece in _inline_pieces(text, tokens):
            yield piece._replace(place=(piece.place[0] + offset, piece.place[1] + offset))

    def _escape(self, text: str) -> str:
        return _escape_inline(text)

    def _rewritten(self, paragraph: Paragraph, splices: list[Splice]) -> str:
        text = super()._rewritten(paragraph, splices)
        # A number or a box that the paragraph already opened with is meant as it stands.
        lead = len(paragraph.lead) + 1 if paragraph.lead.strip() else 0
        return text[:lead] + _STARTS_A_BLOCK.sub(r"\1\2\\", text[lead:])

    def _fit(self, paragraph: Paragraph, text: str) -> list[Splice]:
        """Whether * and _ are markup depends on their neighbours, so the result is read back."""
        splices = super()._fit(paragraph, text)
        if splices:
            (block_start, block_end), (start, end) = self._blocks[paragraph], bounds_of(paragraph)
            rewritten = _with_newlines(self._rewritten(paragraph, splices))
            block = self._text[block_start:start] + rewritten + self._text[end:block_end]
            if self._markup(block) != self._markup(self._text[block_start:block_end]):
                raise Unplaceable("The rewrite would change what the Markdown around it means.")
        return splices

    def _markup(self, text: str) -> list[object]:
        looks = (
            (piece.style, piece.role)
            for piece in self._pieces(text)
            if (piece.style or piece.role is not Role.PROSE) and piece.role is not Role.BREAK
        )
        return [look for look, _ in groupby(looks)]


def as_markdown(text: str) -> str:
    """Text that reads as it stands, wherever it is put."""
    return _STARTS_A_BLOCK.sub(r"\1\2\\", _escape_inline(text))


def _escape_inline(text: str) -> str:
    return _SPECIAL.sub(lambda match: match[1] or f"\\{match[0]}", text)


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n ").replace("\r", "\n").replace("\0", "\ufffd")


def _inline_pieces(text: str, tokens: list[Token]) -> Iterator[Piece]:
    around: list[tuple[str, Role]] = []
    at = 0

    def look() -> tuple[tuple[str, ...], Role]:
        roles = (role for _, role in reversed(around) if role is not Role.PROSE)
        return tuple(name for name, _ in around), next(roles, Role.PROSE)

    for token in tokens:
        start = at
        if token.type == "text" and look()[0][-1:] == ("autolink",):
            at = text.index(">", start)
            yield Piece(text[start:at], (start, at), *look())
        elif token.type == "text":
            at += len(token.content)
            yield from text_pieces(text, start, at, *look())
        elif token.type == "text_special":
            at += len(token.markup)
            yield Piece(token.content, (start, at), *look())
        elif token.type.endswith("break") and (line_break := _LINE_BREAK.match(text, start)):
            at = line_break.end()
            style, role = look()
            yield Piece(" ", (start, at), style, Role.BREAK if token.type == "hardbreak" else role)
        else:
            at = token.meta.get("end", start + (1 if token.type == "link_open" else len(token.markup)))
            yield Piece("", (start, start), *look())
            nesting, name, role = _meaning(token)
            if nesting > 0:
                around.append((name, role))
            elif nesting < 0:
                del around[-1:]
            else:
                shown = {Role.VERBATIM: token.content, Role.BREAK: " "}.get(role, "")
                yield Piece(shown, (start, at), (*look()[0], name), role)
            yield Piece("", (at, at), *look())


def _meaning(token: Token) -> tuple[int, str, Role]:
    """Whether markup opens (1) or closes (-1) something or stands alone (0), with its name and role."""
    if token.type == "link_open":
        is_bare = token.markup == "autolink"
        return (1, "autolink", Role.VERBATIM) if is_bare else (1, str(token.attrs["href"]), Role.LINK)
    if token.type == "html_inline" and (tag := _TAG.match(token.content)):
        name = tag[2].lower()
        if name in ("br", "img", "input", "") or token.content.endswith("/>"):
            return 0, name, Role.BREAK if name == "br" else Role.MARK
        return -1 if tag[1] else 1, token.content, _TAG_ROLES.get(name, Role.PROSE)
    if token.nesting:
        return token.nesting, token.tag, Role.VERBATIM if token.tag == "s" else Role.PROSE
    return 0, token.type, Role.VERBATIM if token.type.startswith(("code", "math")) else Role.MARK


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    # Inline text is parsed where it stands in the file, and only for prose.
    parser.core.ruler.disable(["inline", "text_join"])
    rules = parser.inline.ruler
    for name, rule in zip(rules.get_active_rules(), rules.getRules(""), strict=True):
        rules.at(name, _noting_the_end(rule))
    return parser


def _noting_the_end(rule: InlineRule) -> InlineRule:
    """The parser's tokens do not say where they stand."""

    def noting(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count and state.tokens[-1].type != "text":
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting
