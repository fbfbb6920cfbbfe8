"""How the meaning gate is configured."""

from typing import Annotated, Literal

from pydantic import Field

from cefr_simp.models.hub import DEFAULT_ENCODER
from cefr_simp.records import Settings


class MeaningSettings(Settings):
    method: Literal["model", "sbert"] = "model"
    """`model` is the trained gate. `sbert` is a plain threshold on the encoder's cosine."""
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    """The lowest score that passes. By default the trained model's own, or 0.92 for `sbert`."""
    encoder: str = DEFAULT_ENCODER
    """The sentence encoder behind `similarity` and `sbert`: a Hugging Face name or a folder."""
    trust_remote_code: bool = False
    """Lets the encoder run code from its own repository."""
