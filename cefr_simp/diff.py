"""A word diff, for terminals and pages."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_PIECE = re.compile(r"\s*(?:\w+(?:[-:'’]\w+)*|\S)")


class Change(NamedTuple):
    kind: Literal["keep", "delete", "add"]
    text: str
    """With the space before it. The pieces that are kept or added join up to the output."""


def word_diff(source: str, output: str) -> list[Change]:
    old, new = _PIECE.findall(source.rstrip()), _PIECE.findall(output.rstrip())
    matcher = SequenceMatcher(
        None, [word.strip() for word in old], [word.strip() for word in new], autojunk=False
    )
    changes = []
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if operation in ("delete", "replace"):
            changes.append(Change("delete", "".join(old[old_start:old_end])))
        if operation != "delete":
            changes.append(Change("keep" if operation == "equal" else "add", "".join(new[new_start:new_end])))
    return changes
