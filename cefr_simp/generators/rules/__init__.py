"""The offline rewriter: a search over edit rules and a plain-language lexicon."""

from typing import TYPE_CHECKING

from cefr_simp.generators.rules.settings import RuleSettings

if TYPE_CHECKING:
    from cefr_simp.generators.generator import Rewriter
    from cefr_simp.languages import Language
    from cefr_simp.levels import Analyser
    from cefr_simp.meaning import Gate

__all__ = ["RuleSettings", "load_rules"]

_DEFAULTS = RuleSettings()


def load_rules(
    language: Language, analyser: Analyser, gate: Gate, settings: RuleSettings = _DEFAULTS
) -> Rewriter:
    from cefr_simp.generators.rules.search import RuleRewriter

    return RuleRewriter(language, analyser, gate, settings)
