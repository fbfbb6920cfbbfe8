"""One row of a batch, before and after it is simplified."""

from typing import Any

from pydantic import ValidationError

from cefr_simp.errors import describe_invalid
from cefr_simp.files import Row
from cefr_simp.graphs.state import Input, Result
from cefr_simp.records import Level, Record

ROW_FORMAT = "cefr-simp/simplify/1"


class Item(Record):
    id: Any
    number: int
    """Its line or row in the input."""
    request: Input
    error: str | None = None
    """Why the row cannot be simplified."""
    cells: dict[str, Any] = {}

    @classmethod
    def from_row(cls, row: Row, target: Level | None = None, keep: tuple[str, ...] = ()) -> Item:
        """The row's own target comes before `target`."""
        text = row.fields.get("text")
        request, error = Input(text=text if isinstance(text, str) else ""), row.error
        try:
            request = Input(
                text=request.text,
                target=row.fields.get("target", target),
                context=row.fields.get("context", ""),
                keep=keep,
            )
        except ValidationError as invalid:
            error = error or describe_invalid(invalid)
        return cls(id=row.id, number=row.number, request=request, error=error, cells=dict(row.cells))


class Done(Record):
    item: Item
    result: Result
    reused: bool = False
    """An earlier run made this result, and paid for it."""

    def row(self) -> dict[str, Any]:
        fields = self.result.model_dump(
            mode="json", exclude=None if self.result.candidates else {"candidates"}
        )
        return {"id": self.item.id, **fields, "format": ROW_FORMAT}
