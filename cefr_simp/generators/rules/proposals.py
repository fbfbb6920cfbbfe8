"""All the edits that the rules and the lexicon can safely make to a text."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from cefr_simp.generators.rules.fit import LEAST_FIT, word_fits
from cefr_simp.generators.rules.lexicon import Lexicon, read_lexicon
from cefr_simp.generators.rules.protected import keeps, protected_texts
from cefr_simp.generators.rules.settings import RuleSettings
from cefr_simp.languages import Language
from cefr_simp.languages.editing import Change, Entry, RuleSet, View
from cefr_simp.parsing import default_parser
from cefr_simp.records import Task

_LONGEST_SENTENCE = 150
"""In tokens. No parse of a longer one can be trusted."""


class Proposer:
    def __init__(self, language: Language, settings: RuleSettings) -> None:
        self._language = language
        self._masked_lm = settings.masked_lm
        self._rules: RuleSet = language.part("rules").RULES
        built_in = sorted((language.folder / "lexicon").glob("*.tsv"))
        own = [path.expanduser() for path in settings.lexicons]
        self._own = self._read(own)
        self._lexicon = Lexicon(self._read(built_in), self._own, self._rules)
        code = [*(language.folder / "rules").glob("*.py"), *Path(__file__).parent.glob("*.py")]
        files = b"".join(path.read_bytes() for path in [*sorted(code), *built_in, *own])
        self.signature = hashlib.sha256(files + settings.model_dump_json().encode()).hexdigest()[:12]

    def _read(self, paths: Sequence[Path]) -> list[Entry]:
        return [entry for path in paths for entry in read_lexicon(path, self._rules)]

    def usable_entries(self, tasks: Sequence[Task]) -> list[set[Entry]]:
        """For each task, the entries whose new word fits wherever it would go in the source.

        Only these are used later, so a word gets no second chance from another parse.
        """
        found = [
            (index, change)
            for index, views in enumerate(self._views([task.text for task in tasks]))
            for view in views
            for change in self._lexicon.changes(view)
        ]
        protected = [protected_texts(task) for task in tasks]
        found = [(at, each) for at, each in found if keeps(protected[at], tasks[at].text, each.apply(tasks[at].text))]
        usable: list[set[Entry]] = [set() for _ in tasks]
        for index, change in found:
            usable[index].update(filter(None, [change.entry]))
        if self._masked_lm != "none":
            # The user's own entries are an order, not a suggestion.
            own = set(self._own)
            doubtful = [(index, each) for index, each in found if each.new_word and each.entry not in own]
            pairs = [(tasks[index].text, change) for index, change in doubtful]
            fits = word_fits(self._masked_lm, self._language.code, pairs)
            for (index, change), fit in zip(doubtful, fits, strict=True):
                if fit < LEAST_FIT:
                    usable[index] -= {change.entry}
        return usable

    def changes(self, text: str, usable: set[Entry], protected: list[str]) -> list[Change]:
        [views] = self._views([text])
        found = [change for view in views for change in self._lexicon.changes(view) if change.entry in usable]
        found += [change for view in views for rule in self._rules.syntax for change in rule(view)]
        return [change for change in found if keeps(protected, text, change.apply(text))]

    def are_well_formed(self, steps: Sequence[tuple[str, Change]]) -> list[bool]:
        """Parses each result afresh: every sentence that a rule rebuilt must have a main clause."""
        olds = self._views([text for text, _ in steps])
        news = self._views([change.apply(text) for text, change in steps])
        return [
            (change.entry is not None and len(new) == len(old))
            or (change.entry is None and self._incomplete(new) <= self._incomplete(old) * (len(new) == len(old)))
            for (_, change), old, new in zip(steps, olds, news, strict=True)
        ]

    def _incomplete(self, views: list[View]) -> int:
        return sum(not self._rules.is_complete(view) for view in views)

    def _views(self, texts: Sequence[str]) -> list[list[View]]:
        return [
            [View(parse.text, each.tokens) for each in parse.sentences if len(each.tokens) <= _LONGEST_SENTENCE]
            for parse in default_parser(self._language).parse(texts)
        ]
