from functools import cache

import pytest

from cefr_simp.generators.rules import RuleSettings
from cefr_simp.generators.rules.proposals import Proposer
from cefr_simp.generators.rules.protected import protected_texts
from cefr_simp.languages import get_language
from cefr_simp.records import Level, Task


@cache
def _proposer(language, settings):
    return Proposer(get_language(language), settings)


@pytest.fixture
def proposed():
    """Each text that one edit can make, with the edit's kind. The level model and the gate have no say."""

    def propose(text, language="sv", keep=(), context="", **settings):
        proposer = _proposer(language, RuleSettings(**{"masked_lm": "none", **settings}))
        task = Task(text=text, language=language, target=Level.A2, keep=keep, context=context)
        [usable] = proposer.usable_entries([task])
        changes = proposer.changes(text, usable, protected_texts(task))
        sound = proposer.are_well_formed([(text, change) for change in changes])
        return {change.apply(text): change.kind for change, ok in zip(changes, sound, strict=True) if ok}

    return propose
