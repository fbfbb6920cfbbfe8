"""Models that run on this machine: our students, and anybody's Hugging Face model."""

from cefr_simp.generators.generator import Rewriter
from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.listed_edits import ListedEdits
from cefr_simp.generators.local.rewriter import ModelRewriter
from cefr_simp.generators.local.student import STUDENT_FILE
from cefr_simp.languages import Language
from cefr_simp.llm.settings import ModelSettings

__all__ = ["load_local", "shipped_student"]


def load_local(model: ModelSettings, language: Language) -> Rewriter:
    checkpoint = Checkpoint.find(model.name if model.provider == "hf" else model.spec)
    return ModelRewriter(model.spec, checkpoint, language, model.max_tokens)


def shipped_student(language: Language) -> Rewriter | None:
    folder = language.folder / "student"
    if not (folder / STUDENT_FILE).is_file():
        return None
    student = ModelRewriter("student", Checkpoint.find(str(folder)), language)
    return ListedEdits(student, language.folder / "student_edits.tsv", language)
