"""Corpora as users get them, read as a stream of rows."""

import bz2
import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from xml.etree import ElementTree

from cefr_simp.errors import InputError, first_line
from cefr_simp.files import DEFAULT_ENCODING, Columns, Row, read_rows
from cefr_simp.files.reader import open_text
from cefr_simp.parsing.normalise import normalise
from cefr_simp.records import Level

_TOKEN_TAGS = ("token", "w")
_SPACED_QUOTATION = re.compile(r'" (.+?) "')
_CONLLU_COLUMNS = 10


def read_corpus(path: Path, columns: Columns, encoding: str = DEFAULT_ENCODING) -> Iterator[Row]:
    """What `read_rows` reads, CoNLL-U and Språkbanken's XML, each also as .bz2.

    If `columns` has a level, only the XML sentences that have one are read.
    """
    packed = path.suffix.lower() == ".bz2"
    kind = Path(path.stem if packed else path).suffix.lower()
    try:
        if kind == ".xml":
            with bz2.open(path) if packed else path.open("rb") as stream:
                yield from (
                    row for row in _xml_rows(stream) if row.fields["level"] or "level" not in columns.optional
                )
        elif packed:
            yield from _unpacked_rows(path, columns, encoding)
        elif kind in (".conllu", ".conll"):
            with open_text(path, encoding) as lines:
                yield from _conllu_rows(lines)
        else:
            yield from read_rows(path, columns, encoding)
    except (OSError, EOFError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"{path} is not valid XML ({first_line(error)}). Download it again.") from error


def _unpacked_rows(path: Path, columns: Columns, encoding: str) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        plain = Path(folder, path.stem)
        with bz2.open(path) as packed, plain.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        try:
            yield from read_corpus(plain, columns, encoding)
        except InputError as error:
            raise InputError(str(error).replace(str(plain), str(path))) from error


def _xml_rows(stream: IO[bytes]) -> Iterator[Row]:
    ancestors: list[ElementTree.Element] = []
    number = open_sentences = 0
    for event, element in ElementTree.iterparse(stream, events=("start", "end")):
        if event == "start":
            ancestors.append(element)
            open_sentences += element.tag == "sentence"
            continue
        if element.tag == "sentence":
            number += 1
            open_sentences -= 1
            if text := _xml_text(element):
                fields = {"text": text, "level": _nearest_level(ancestors)}
                yield Row(number, fields, fields)
        ancestors.pop()
        # What has been read is dropped, so that a corpus of any size fits in memory.
        if ancestors and not open_sentences:
            ancestors[-1].remove(element)


def _xml_text(sentence: ElementTree.Element) -> str:
    tokens = [element for element in sentence.iter() if element.tag in _TOKEN_TAGS]
    words = ["".join(token.itertext()).strip() for token in tokens]
    if any("_tail" in token.attrib for token in tokens):
        # Newer exports give the space after each token.
        spaced = (word + " " * bool(token.get("_tail")) for word, token in zip(words, tokens, strict=True))
        return "".join(spaced).strip()
    return _detokenised(words or "".join(sentence.itertext()).split())


def _nearest_level(ancestors: list[ElementTree.Element]) -> str | None:
    """COCTAILL gives it on the lesson."""
    names = (element.get("level", "").strip().upper() for element in reversed(ancestors))
    return next((name for name in names if name in Level.__members__), None)


def _conllu_rows(lines: Iterable[str]) -> Iterator[Row]:
    for blank, group in groupby(enumerate(lines, start=1), key=lambda line: not line[1].strip()):
        block = [] if blank else list(group)
        stated = [match[1] for _, line in block if (match := re.match(r"#\s*text\s*=(.*)", line))]
        if text := (stated[0].strip() if stated else _conllu_text(block)):
            yield Row(block[0][0], {"text": text}, {"text": text})


def _conllu_text(block: list[tuple[int, str]]) -> str:
    text, covered = "", 0
    for number, line in block:
        if line.startswith("#"):
            continue
        cells = line.split("\t")
        token = re.fullmatch(r"(\d+)(?:-(\d+)|(\.\d+))?", cells[0])
        if len(cells) < _CONLLU_COLUMNS or token is None:
            raise InputError(f"Line {number} is not CoNLL-U, which has ten columns with tabs between them.")
        # A range such as 1-2 gives the written form of the words after it. 8.1 is a word that is left out.
        if int(token[1]) > covered and not token[3]:
            text += cells[1] + ("" if "SpaceAfter=No" in cells[9] else " ")
            covered = int(token[2] or token[1])
    return _detokenised(text.split())


def _detokenised(words: Iterable[str]) -> str:
    text = normalise(" ".join(words)).text
    return _SPACED_QUOTATION.sub(r'"\1"', text) if text.count('"') == text.split().count('"') else text
