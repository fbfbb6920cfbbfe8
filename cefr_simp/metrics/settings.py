"""What users may choose about an evaluation."""

from typing import Annotated

from pydantic import Field

from cefr_simp.levels.settings import LevelSettings
from cefr_simp.metrics import DEFAULT_RESAMPLES, DEFAULT_THRESHOLD
from cefr_simp.models.hub import DEFAULT_ENCODER
from cefr_simp.records import Settings


class EvaluationSettings(Settings):
    """Models are Hugging Face names or folders. Those left out are the language's own."""

    levels: LevelSettings = LevelSettings()
    encoder: str = DEFAULT_ENCODER
    """Behind source similarity and admissibility."""
    threshold: Annotated[float, Field(ge=0, le=1)] = DEFAULT_THRESHOLD
    """The lowest similarity to the source that is admissible."""
    bertscore_model: str | None = None
    bertscore_layer: Annotated[int, Field(ge=1)] | None = None
    """By default the layer that BERTScore's authors chose for the model."""
    meaningbert_model: str | None = None
    perplexity_model: str | None = None
    """A causal model, or a masked RoBERTa model for pseudo-perplexity."""
    resamples: Annotated[int, Field(ge=0, le=100_000)] = DEFAULT_RESAMPLES
    """For intervals and paired tests. 0 leaves both out."""
    seed: Annotated[int, Field(ge=0)] = 0
