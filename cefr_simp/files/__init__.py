"""Users' files, read as a stream of rows."""

from cefr_simp.files.reader import read_rows
from cefr_simp.files.rows import DEFAULT_ENCODING, Columns, Row

__all__ = ["DEFAULT_ENCODING", "Columns", "Row", "read_rows"]
