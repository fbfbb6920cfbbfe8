"""The agents behind the page, one for each language of text that it offers."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Self

from cefr_simp.errors import InputError
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.profile import Profile
from cefr_simp.graphs.toolkit import load_toolkit
from cefr_simp.languages import LANGUAGES, Language
from cefr_simp.llm.endpoint import is_loopback
from cefr_simp.worker import on_worker

_BATCH_CHARACTERS = 3000
_SMALLEST_BATCH = 2


class Agents:
    """Loads the first language at once, so that a wrong setting stops the command, and others on demand."""

    def __init__(self, profile: Profile, first: Language) -> None:
        self._load = cache(lambda code: _warm_agent(profile, LANGUAGES[code]))
        self.first = self._load(first.code)
        self._ready = {first.code: self.first}
        others = [] if _fits_one_language(profile) else [code for code in LANGUAGES if code != first.code]
        self.languages = [first.code, *others]

    @property
    def outside_hosts(self) -> list[str]:
        return [host for host in self.first.hosts if not is_loopback(host)]

    def language(self, code: str | None) -> Language:
        code = (code or self.languages[0]).lower()
        if code not in self.languages:
            raise InputError(f"This server takes no text in {code!r}. Use {' or '.join(self.languages)}.")
        return LANGUAGES[code]

    async def of(self, language: Language) -> PageAgent:
        if language.code not in self._ready:
            self._ready[language.code] = await on_worker(lambda: self._load(language.code))
        return self._ready[language.code]


class PageAgent(Agent):
    _batch = _SMALLEST_BATCH

    @property
    def texts_in_flight(self) -> int:
        return self._batch + sum(endpoint.concurrency for endpoint in self.toolkit.endpoints)

    def paced_for(self, texts: Sequence[str]) -> Self:
        """Larger batches are cheaper, but paragraphs arrive later and a check waits longer for the models."""
        paced = copy(self)
        fitting = _BATCH_CHARACTERS * len(texts) // max(sum(map(len, texts)), 1)
        paced._batch = max(fitting, _SMALLEST_BATCH)
        return paced


def _warm_agent(profile: Profile, language: Language) -> PageAgent:
    toolkit = load_toolkit(profile, language)
    # The first use should not be the teacher's first keystroke.
    toolkit.warm_up()
    return PageAgent(toolkit)


def _fits_one_language(profile: Profile) -> bool:
    """A user's own models and lists suit one language, and a second agent would double a limit."""
    own_parts = any(
        getattr(profile, name) != Profile.model_fields[name].default for name in ("levels", "prompts")
    )
    return bool(
        own_parts
        or profile.rules.lexicons
        or profile.examples.bank
        or profile.max_cost is not None
        or any(model.is_local for model in profile.models)
        or any(model.requests_per_minute for model in profile.remote_models)
    )
