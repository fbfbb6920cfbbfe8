"""The zip of XML parts that a .docx or an .xlsx is. A part that is not replaced is copied as it is."""

import posixpath
import shutil
from collections.abc import Mapping
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

Element = Any
"""lxml's, which has no types."""

PRESERVE_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class Package:
    """It is held in memory, so the file may then be replaced."""

    def __init__(self, path: Path) -> None:
        self.content = path.read_bytes()
        self._archive = ZipFile(BytesIO(self.content))
        if damaged := self._archive.testzip():
            raise ValueError(f"{damaged} cannot be unpacked")
        if (main := self.linked("", "officeDocument")) is None:
            raise ValueError("it has no main part")
        self.main = main

    def parse(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self._archive.read(name), parser)

    def linked(self, name: str, kind: str, link_id: str | None = None) -> str | None:
        """The part of that kind which the part `name` links to. The package itself has no name."""
        folder, file = posixpath.split(name)
        links, parts = posixpath.join(folder, "_rels", f"{file}.rels"), self._archive.namelist()
        for link in self.parse(links) if links in parts else ():
            if link.get("Type", "").endswith(f"/{kind}") and link_id in (None, link.get("Id")):
                target = posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
                return next((each for each in (target, unquote(target)) if each in parts), None)
        return None

    def with_parts(self, roots: Mapping[str, Element]) -> bytes:
        written = BytesIO()
        with ZipFile(written, "w") as new:
            for part in self._archive.infolist():
                with self._archive.open(part) as source, new.open(deepcopy(part), "w") as target:
                    if part.filename in roots:
                        target.write(etree.tostring(roots[part.filename], encoding="UTF-8", standalone=True))
                    else:
                        shutil.copyfileobj(source, target)
        return written.getvalue()


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str:
    """In whatever namespace. Empty if there is none."""
    attributes = element.attrib.items() if element is not None else ()
    return next((value for key, value in attributes if key.rpartition("}")[2] == name), "")
