"""A user's CEFR word list, in the layouts of Kelly and SVALex or as a plain word and level table."""

import re
from pathlib import Path

from cefr_simp.errors import InputError
from cefr_simp.files import Columns, Row, read_rows
from cefr_simp.levels.scale import midpoint
from cefr_simp.parsing.normalise import normalise
from cefr_simp.records import LEVELS, Level

_COLUMNS = Columns(
    required={"word": ("word", "lemma", "headword", "ord", "Swedish items for translation")},
    optional={
        "level": ("level", "cefr", "cefr level", "cefr levels", "cefr_level", "nivå"),
        **{level: (f"level_freq@{level}",) for level in LEVELS},
    },
)
_REMARK = re.compile(r"\(.*?\)|\[.*?\]|^(?:att|en|ett|to) ")


def read_word_list(path: Path) -> dict[str, float]:
    """Each word's lowest level, with A1 = 1."""
    if path.suffix.lower() not in (".csv", ".tsv", ".jsonl"):
        raise InputError(
            f"The word list {path} must be a .csv, .tsv or .jsonl file with word and level columns."
        )
    levels: dict[str, float] = {}
    for row in read_rows(path, _COLUMNS):
        try:
            level = midpoint(_level(row))
        except InputError as error:
            raise InputError(f"{path}, row {row.number}: {error}") from error
        for spelling in re.split("[/,]", _REMARK.sub("", normalise(row.fields["word"]).text.lower())):
            if word := spelling.strip():
                levels[word] = min(level, levels.get(word, level))
    if not levels:
        raise InputError(f"The word list {path} has no words. Give a row for each word and its level.")
    return levels


def _level(row: Row) -> Level:
    if row.error:
        raise InputError(row.error)
    if "level" in row.fields:
        return Level.parse(row.fields["level"])
    # SVALex and EFLLex give a frequency at each level. A word belongs to the first level that uses it.
    for level in LEVELS:
        if re.search("[1-9]", str(row.fields.get(level, ""))):
            return level
    raise InputError("The word has no level. Give it one, in a column named level.")
