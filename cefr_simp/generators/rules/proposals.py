"""All the edits that the rules and the lexicon can safely make to a text."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from cefr_simp.generators.rules.fit import word_fits
from cefr_simp.generators.rules.lexicon import Lexicon, read_lexicon
from cefr_simp.generators.rules.protected import keeps, protected_texts
from cefr_simp.generators.rules.settings import RuleSettings
from cefr_simp.languages import Language
from cefr_simp.languages.editing import Change, Entry, RuleSet, View
from cefr_simp.parsing import default_parser
from cefr_simp.records import Task

_LONGEST_SENTENCE = 150
"""In tokens. No parse of a longer one can be trusted."""


def _lexicon_files(language: Language) -> list[Path]:
    return sorted((language.folder / "lexicon").glob("*.tsv"))


@lru_cache(4)
def _lexicon(language: Language, own: tuple[Entry, ...]) -> Lexicon:
    """Kept, since each call of `simplify` builds a new rewriter."""
    rules = language.part("rules").RULES
    built_in = (entry for path in _lexicon_files(language) for entry in read_lexicon(path, rules))
    return Lexicon(built_in, own, rules)


class Proposer:
    def __init__(self, language: Language, settings: RuleSettings) -> None:
        self._language = language
        self._masked_lm = settings.masked_lm
        self._rules: RuleSet = language.part("rules").RULES
        own = [path.expanduser() for path in settings.lexicons]
        own_entries = [entry for path in own for entry in read_lexicon(path, self._rules)]
        self._own = set(own_entries)
        self._lexicon = _lexicon(language, tuple(own_entries))
        code = [*(language.folder / "rules").glob("*.py"), *Path(__file__).parent.glob("*.py")]
        files = b"".join(path.read_bytes() for path in [*sorted(code), *_lexicon_files(language), *own])
        self.signature = hashlib.sha256(files + settings.model_dump_json().encode()).hexdigest()[:12]

    def usable_entries(self, tasks: Sequence[Task]) -> list[set[Entry]]:
        """For each task, the entries whose new word fits wherever it would go in the source.

        Only these are used later, so a word gets no second chance from another parse.
        """
        places: dict[tuple[int, int], list[Change]] = defaultdict(list)
        for index, (task, views) in enumerate(
            zip(tasks, self._views([task.text for task in tasks]), strict=True)
        ):
            protected = protected_texts(task)
            for change in (change for view in views for change in self._lexicon.changes(view)):
                if keeps(protected, task.text, change.apply(task.text)):
                    places[index, (change.new_word or change.patches[0]).start].append(change)
        fits = iter(
            self._fits([(tasks[at].text, each) for (at, _), found in places.items() for each in found])
        )
        chosen: list[set[Entry | None]] = [set() for _ in tasks]
        refused: list[set[Entry | None]] = [set() for _ in tasks]
        for (index, _), found in places.items():
            scored = [(next(fits), change.entry) for change in found]
            # Rows are in order of preference, but among guesses at a sense the model's choice wins.
            passed = [(fit, entry) for fit, entry in scored if fit >= 0 and entry]
            sure = [entry for _, entry in passed if "likely" not in entry.conditions]
            best = sure[0] if sure else max(passed, key=lambda each: each[0], default=(0, None))[1]
            chosen[index].add(best)
            refused[index] |= {entry for _, entry in scored if entry is not best}
        return [set(filter(None, yes - no)) for yes, no in zip(chosen, refused, strict=True)]

    def _fits(self, changes: list[tuple[str, Change]]) -> list[float]:
        """The user's own entries are not questioned, unless they ask for it."""
        asks = [each.entry is not None and "likely" in each.entry.conditions for _, each in changes]
        fits = [-1.0 if ask else 0.0 for ask in asks]
        if self._masked_lm != "none":
            doubtful = [
                at
                for at, (_, each) in enumerate(changes)
                if asks[at] or (each.new_word and each.entry not in self._own)
            ]
            found = word_fits(self._masked_lm, self._language.code, [changes[at] for at in doubtful])
            for at, fit in zip(doubtful, found, strict=True):
                fits[at] = fit
        return fits

    def changes(self, text: str, usable: set[Entry], protected: list[str]) -> list[Change]:
        [views] = self._views([text])
        words = (change for view in views for change in self._lexicon.changes(view)) if usable else ()
        found = [change for change in words if change.entry in usable]
        found += [change for view in views for rule in self._rules.syntax for change in rule(view)]
        return [
            change
            for change in found
            if keeps(protected, text, new := change.apply(text)) and not self._doubles(text, new)
        ]

    def _doubles(self, old: str, new: str) -> bool:
        before, after = (Counter(re.findall(r"\w+", text.lower())) for text in (old, new))
        return any(after[word] > max(before[word], 1) for word in self._rules.connectives)

    def are_well_formed(self, steps: Sequence[tuple[str, Change]]) -> list[bool]:
        """Parses each result afresh: every sentence that a rule rebuilt must have a main clause."""
        olds = self._views([text for text, _ in steps])
        news = self._views([change.apply(text) for text, change in steps])
        return [
            (change.entry is not None and len(new) == len(old))
            or (
                change.entry is None
                and self._incomplete(new) <= self._incomplete(old) * (len(new) == len(old))
            )
            for (_, change), old, new in zip(steps, olds, news, strict=True)
        ]

    def _incomplete(self, views: list[View]) -> int:
        return sum(not self._rules.is_complete(view) for view in views)

    def _views(self, texts: Sequence[str]) -> list[list[View]]:
        return [
            [
                View(parse.text, each.tokens)
                for each in parse.sentences
                if len(each.tokens) <= _LONGEST_SENTENCE
            ]
            for parse in default_parser(self._language).parse(texts)
        ]
