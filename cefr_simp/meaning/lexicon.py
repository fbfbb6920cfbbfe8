"""A language's word lists for the gate, from `meaning_words.toml` in its folder."""

import tomllib
from collections import defaultdict
from functools import cache

from cefr_simp.languages import Language
from cefr_simp.meaning.amounts import AmountFinder, items

WORDS_FILE = "meaning_words.toml"


class Lexicon:
    def __init__(self, language: Language) -> None:
        data = tomllib.loads((language.folder / WORDS_FILE).read_text(encoding="utf-8"))
        self.amounts = AmountFinder(data["numbers"], data["units"], data["decimal_mark"])
        self.negating_prefixes = tuple(items(data["negating_prefixes"]))
        self.negating_suffixes = tuple(items(data["negating_suffixes"]))
        self.name_endings = tuple(items(data["name_endings"])) if "name_endings" in data else ()
        self.agent_marker: str = data["agent_marker"]
        self.function_verbs = frozenset(items(data["function_verbs"]))
        self.before_infinitive = frozenset(items(data["before_infinitive"]))
        self.before_number = frozenset(items(data["before_number"]))
        self.leftovers = items(data["words"]["leftovers"])

        self.cues: dict[str, list[str]] = defaultdict(list)
        for cue, phrases in data["cues"].items():
            for phrase in items(phrases):
                self.cues[phrase].append(cue)
        self.spellings = {phrase: items(line)[0] for line in data["words"]["same"] for phrase in items(line)}

        self.contrasts: dict[str, set[tuple[str, int]]] = defaultdict(set)
        """For each word, the sets of opposites that it is in, and on which side."""
        for section, kind in (
            ("opposites", "antonym"),
            ("times", "time"),
            ("periods", "number"),
            ("places", "name"),
        ):
            for number, line in enumerate(data["words"][section]):
                for side, words in enumerate(line.split("|")):
                    for word in items(words):
                        self.contrasts[word].add((f"{kind} {number}", side))

        self.phrases: dict[str, list[list[str]]] = defaultdict(list)
        """By first word, the longest first."""
        for words in sorted(map(str.split, {*self.cues, *self.spellings}), key=len, reverse=True):
            if len(words) > 1:
                self.phrases[words[0]].append(words)


load_lexicon = cache(Lexicon)
