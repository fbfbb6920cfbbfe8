"""Finds the prose in the body of a .docx, and takes it apart into pieces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cefr_simp.documents.paragraph import Paragraph, prose_paragraphs
from cefr_simp.documents.pieces import Piece, Role
from cefr_simp.files.office import Element, attribute, name_of

# Word stores its own styles under their English names, whatever the user's language.
_NOT_PROSE = re.compile(
    r"heading|title|^toc |caption|quote|block text|code|preformatted|address|signature|bibliography|"
    r"rubrik|citat|adress",
    re.I,
)
_CODE = re.compile(r"code|verbatim|source text", re.I)
_UNSEEN_PROPERTIES = frozenset(("lang", "noProof", "bCs", "iCs", "szCs", "webHidden", "rPrChange"))
_UNSEEN = {
    *("pPr", "rPr", "sdtPr", "sdtEndPr", "smartTagPr", "proofErr", "bookmarkStart", "bookmarkEnd"),
    *("commentRangeStart", "commentRangeEnd", "permStart", "permEnd", "lastRenderedPageBreak"),
    *("softHyphen", "instrText", "del", "moveFrom"),
}
_CONTAINERS = {
    **dict.fromkeys(("ins", "moveTo", "smartTag", "customXml", "sdtContent", "dir", "bdo"), Role.PROSE),
    **dict.fromkeys(("sdt", "fldSimple"), Role.VERBATIM),
    "hyperlink": Role.LINK,
}
_TRACKED = ("{*}ins", "{*}del", "{*}moveFrom", "{*}moveTo")
_HAS_TRACKED_CHANGES = "It has tracked changes. Accept or reject them, and run again."


class Gap(NamedTuple):
    """The place for a new run."""

    neighbour: Element
    is_before: bool


def body_paragraphs(root: Element, styles: Element | None) -> Iterator[Paragraph]:
    reader = _Reader(styles)
    for number, block in enumerate(root.iter(f"{{{root.nsmap[root.prefix]}}}p"), start=1):
        # A text box is stored twice, and only old programs show the fallback.
        if next(block.iterancestors("{*}Fallback"), None) is not None:
            continue
        pieces = list(reader.pieces(block))
        if reader.may_be_prose(block):
            is_tracked = next(block.iter(*_TRACKED), None) is not None
            yield from prose_paragraphs(number, pieces, _HAS_TRACKED_CHANGES if is_tracked else None)


def _is_on(element: Element | None) -> bool:
    return element is not None and attribute(element) not in ("0", "false", "off", "none")


def _is_in_outline(element: Element) -> bool:
    return attribute(element.find("{*}pPr/{*}outlineLvl")) not in ("", "9")


class _Reader:
    def __init__(self, styles: Element | None) -> None:
        found = styles.iterfind("{*}style") if styles is not None else ()
        self._styles = {attribute(style, "styleId"): style for style in found}
        self._fields: list[bool] = []
        """For each open field, whether it has shown any text. A field can span paragraphs."""

    def may_be_prose(self, block: Element) -> bool:
        if _is_in_outline(block) or any(map(self._holds_no_prose, block.iterancestors("{*}tr", "{*}sdt"))):
            return False
        style = self._styles.get(attribute(block.find("{*}pPr/{*}pStyle")))
        if style is None:
            return True
        styles = (style, self._styles.get(attribute(style.find("{*}basedOn")), style))
        return not any(
            _is_in_outline(each) or _NOT_PROSE.search(attribute(each.find("{*}name"))) for each in styles
        )

    @staticmethod
    def _holds_no_prose(container: Element) -> bool:
        """A table's header, or a content control that Word fills in."""
        paths = ("{*}trPr/{*}tblHeader", "{*}sdtPr/{*}dataBinding", "{*}sdtPr/{*}showingPlcHdr")
        return any(_is_on(container.find(path)) for path in paths)

    def pieces(self, block: Element) -> Iterator[Piece]:
        children = [child for child in block if name_of(child) not in _UNSEEN]
        for child in children:
            if not self._fields:
                yield Piece("", Gap(child, is_before=True), None)
            yield from self._content(child, Role.PROSE, ())
            if not self._fields:
                yield Piece("", Gap(child, is_before=False), None)

    def _content(self, element: Element, role: Role, around: tuple[object, ...]) -> Iterator[Piece]:
        name = name_of(element)
        if name == "r":
            yield from self._run(element, role, around)
        elif name in _CONTAINERS:
            if (own := _CONTAINERS[name]) is not Role.PROSE and role is Role.PROSE:
                role, around = own, (element,)
            for child in element:
                yield from self._content(child, role, around)
        elif name.startswith("oMath"):
            yield Piece("".join(element.itertext("{*}t")) or "x", element, (element,), Role.VERBATIM)
        elif name not in _UNSEEN:
            yield Piece("", element, role=Role.MARK)

    def _run(self, run: Element, role: Role, around: tuple[object, ...]) -> Iterator[Piece]:
        properties = {
            name: each
            for each in run.iterfind("{*}rPr/*")
            if (name := name_of(each)) not in _UNSEEN_PROPERTIES
        }
        style = (*around, *((name, *sorted(each.attrib.items())) for name, each in properties.items()))
        role = self._role(properties) or role
        for child in run:
            name = name_of(child)
            if name == "fldChar":
                yield from self._field(child)
            elif name in ("br", "cr", "tab", "ptab"):
                is_fixed = self._fields or attribute(child, "type") in ("page", "column")
                if is_fixed:
                    yield Piece("", child, role=Role.MARK)
                yield Piece(" ", child, style, Role.BREAK)
            elif name in ("t", "noBreakHyphen") and role is not Role.MARK:
                self._fields = [True] * len(self._fields)
                text = (child.text or "") if name == "t" else "-"
                yield Piece(
                    text, child, style, Role.VERBATIM if self._fields and role is not Role.RAISED else role
                )
            elif name not in _UNSEEN:
                yield Piece("", child, role=Role.MARK)

    def _role(self, properties: dict[str, Element]) -> Role | None:
        if _is_on(properties.get("vanish")):
            return Role.MARK
        style = self._styles.get(attribute(properties.get("rStyle")))
        is_code = style is not None and _CODE.search(attribute(style.find("{*}name")))
        position = attribute(properties.get("vertAlign"))
        if is_code or position == "subscript" or _is_on(properties.get("strike")):
            return Role.VERBATIM
        return Role.RAISED if position == "superscript" else None

    def _field(self, character: Element) -> Iterator[Piece]:
        kind = attribute(character, "fldCharType")
        if kind == "begin":
            self._fields.append(False)
        elif kind == "end" and self._fields and not self._fields.pop():
            yield Piece("", character, role=Role.MARK)
