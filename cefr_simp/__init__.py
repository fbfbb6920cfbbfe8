"""Rewrite text to a CEFR level, and check the level and meaning of the rewrite."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cefr_simp.api import Simplifier as Simplifier
    from cefr_simp.api import asimplify as asimplify
    from cefr_simp.api import simplify as simplify
    from cefr_simp.documents.api import simplify_file as simplify_file
    from cefr_simp.errors import CefrSimpError as CefrSimpError
    from cefr_simp.errors import InputError as InputError
    from cefr_simp.errors import SetupError as SetupError
    from cefr_simp.graphs.state import Result as Result
    from cefr_simp.graphs.state import Status as Status
    from cefr_simp.inspection import assess as assess
    from cefr_simp.inspection import assess_many as assess_many
    from cefr_simp.inspection import check as check
    from cefr_simp.inspection import check_many as check_many
    from cefr_simp.metrics.evaluation import evaluate as evaluate
    from cefr_simp.records import Assessment as Assessment
    from cefr_simp.records import Level as Level
    from cefr_simp.records import Verdict as Verdict

# Imported on first use, so that the command line starts quickly.
_EXPORTS = {
    "api": ("Simplifier", "asimplify", "simplify"),
    "documents.api": ("simplify_file",),
    "errors": ("CefrSimpError", "InputError", "SetupError"),
    "graphs.state": ("Result", "Status"),
    "inspection": ("assess", "assess_many", "check", "check_many"),
    "metrics.evaluation": ("evaluate",),
    "records": ("Assessment", "Level", "Verdict"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
