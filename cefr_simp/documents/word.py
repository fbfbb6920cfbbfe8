"""Word's .docx. Only the text of the runs is changed, and every other part is copied as it is."""

import shutil
from copy import deepcopy
from io import BytesIO
from itertools import groupby
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from cefr_simp.documents.document import Changes, Document, spliced
from cefr_simp.documents.paragraph import Paragraph
from cefr_simp.documents.pieces import Piece, Role, Splice
from cefr_simp.documents.word_body import Element, Gap, body_paragraphs, name_of
from cefr_simp.files.kinds import check_archive, reading

_PRESERVE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class WordDocument(Document):
    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path)
        check_archive(path, "word/")
        self._bytes = path.read_bytes()
        with reading(path), ZipFile(BytesIO(self._bytes)) as archive:
            if damaged := archive.testzip():
                raise ValueError(f"{damaged} cannot be unpacked")
            self._main = next(
                link.get("Target").lstrip("/")
                for link in _parse(archive, "_rels/.rels")
                if link.get("Type", "").endswith("/officeDocument")
            )
            self._root = _parse(archive, self._main)
            styles = _parse(archive, "word/styles.xml") if "word/styles.xml" in archive.namelist() else None
            self.paragraphs = list(body_paragraphs(self._root, styles))

    def _render(self, changes: Changes, suffix: str) -> bytes:
        if not changes:
            return self._bytes
        root = deepcopy(self._root)
        copies = dict(zip(self._root.iter(), root.iter(), strict=True))
        for paragraph, splices in changes:
            for _, group in groupby(splices, key=lambda splice: id(splice.piece)):
                _apply(paragraph, list(group), copies)
        written = BytesIO()
        with ZipFile(BytesIO(self._bytes)) as old, ZipFile(written, "w") as new:
            for part in old.infolist():
                with old.open(part) as source, new.open(deepcopy(part), "w") as target:
                    if part.filename == self._main:
                        target.write(etree.tostring(root, encoding="UTF-8", standalone=True))
                    else:
                        shutil.copyfileobj(source, target)
        return written.getvalue()


def _parse(archive: ZipFile, name: str) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(name), parser)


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
        element.attrib.update(_PRESERVE)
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
    element = beside.makeelement(etree.QName(beside.nsmap[beside.prefix], "t"), _PRESERVE)
    element.text = text
    return element
