"""Word's .docx. Only the text of the runs is changed, and every other part is copied as it is."""

from copy import deepcopy
from itertools import groupby
from pathlib import Path

from lxml import etree

from cefr_simp.documents.document import Changes, Document, spliced
from cefr_simp.documents.paragraph import Paragraph
from cefr_simp.documents.pieces import Piece, Role, Splice
from cefr_simp.documents.word_body import Gap, body_paragraphs
from cefr_simp.files.kinds import check_archive, reading
from cefr_simp.files.office import PRESERVE_SPACE, Element, Package, name_of


class WordDocument(Document):
    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path)
        check_archive(path, "word/")
        with reading(path):
            self._package = package = Package(path)
            self._root = package.parse(package.main)
            styles = package.linked(package.main, "styles")
            self.paragraphs = list(body_paragraphs(self._root, package.parse(styles) if styles else None))

    def _render(self, changes: Changes, suffix: str) -> bytes:
        if not changes:
            return self._package.content
        root = deepcopy(self._root)
        copies = dict(zip(self._root.iter(), root.iter(), strict=True))
        for paragraph, splices in changes:
            for _, group in groupby(splices, key=lambda splice: id(splice.piece)):
                _apply(paragraph, list(group), copies)
        return self._package.with_parts({self._package.main: root})


def _apply(paragraph: Paragraph, splices: list[Splice], copies: dict[Element, Element]) -> None:
    piece = splices[0].piece
    if isinstance(piece.place, Gap):
        model = copies[_ordinary_piece(paragraph).place].getparent()
        run = model.makeelement(model.tag)
        run.extend(deepcopy(child) for child in model if name_of(child) == "rPr")
        run.append(_text_element(run, "".join(splice.text for splice in splices)))
        neighbour = copies[piece.place.neighbour]
        (neighbour.addprevious if piece.place.is_before else neighbour.addnext)(run)
        return
    element = copies[piece.place]
    if name_of(element) == "t":
        element.text = spliced(piece.text, (splice[1:] for splice in splices))
        element.attrib.update(PRESERVE_SPACE)
        return
    # A line break, a tab or a hyphen is an element of its own.
    for splice in splices:
        (element.addnext if splice.start else element.addprevious)(_text_element(element, splice.text))
    if any(splice.start < splice.end for splice in splices):
        element.getparent().remove(element)


def _ordinary_piece(paragraph: Paragraph) -> Piece:
    return next(
        piece
        for piece in paragraph.pieces
        if piece.text and (piece.style, piece.role) == (paragraph.style, Role.PROSE)
    )


def _text_element(beside: Element, text: str) -> Element:
    element = beside.makeelement(etree.QName(beside.nsmap[beside.prefix], "t"), PRESERVE_SPACE)
    element.text = text
    return element
