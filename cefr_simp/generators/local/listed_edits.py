"""Takes from a student's rewrites only the edits on a list, and makes them in the source.

A small model is good at choosing where a familiar edit fits, and at inflecting it. Where it improvises, it
often writes fluent text with another meaning, which no gate is sure to catch.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cefr_simp.generators.generator import Rewriter
from cefr_simp.generators.local.alignment import Alignment, Change, Patch, Rule, is_finite
from cefr_simp.languages import Language
from cefr_simp.parsing import default_parser
from cefr_simp.records import Candidate, Edit, Task
from cefr_simp.store import digest

_GAP = "…"


class ListedEdits:
    def __init__(self, student: Rewriter, listing: Path, language: Language) -> None:
        lines = listing.read_text(encoding="utf-8").splitlines()
        self.name = student.name
        self.unit = student.unit
        self.signature = f"{student.signature}-{digest(lines)[:12]}"
        self._student = student
        self._parse = default_parser(language).parse
        self._rules: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in _rules(line for line in lines if line and not line.startswith("#")):
            self._rules[rule[0][0][0]].append(rule)

    def rewrite(self, tasks: Sequence[Task]) -> list[list[Candidate]]:
        drafts = self._student.rewrite(tasks)
        return [self._candidates(task, own) for task, own in zip(tasks, drafts, strict=True)]

    def _candidates(self, task: Task, drafts: list[Candidate]) -> list[Candidate]:
        """The source with its easier words, and the same split in two."""
        source, *parsed = self._parse([task.text, *(draft.text for draft in drafts)])
        changes = [
            change
            for draft in parsed
            for change in self._changes(Alignment(source, draft))
            if not any(
                kept.overlaps(patch.start, patch.end) for kept in task.keep for patch in change.patches
            )
        ]
        words = [change for change in changes if not change.splits]
        splits = (
            change for change in changes if change.splits and self._leaves_whole_sentences(task, change)
        )
        split = next(splits, None)
        choices = [_compatible(words), *([_compatible([split, *words])] if split else [])]
        return [self._candidate(task.text, chosen) for chosen in choices if chosen]

    def _changes(self, alignment: Alignment) -> Iterator[Change]:
        for position, token in enumerate(alignment.old):
            rules = (
                rule
                for term in dict.fromkeys((token.lower, token.lemma))
                for rule in self._rules.get(term, ())
            )
            for rule in sorted(rules, key=lambda rule: -len(rule[0][0])):
                if change := alignment.change(rule, position):
                    yield change

    def _leaves_whole_sentences(self, task: Task, change: Change) -> bool:
        (parse,) = self._parse([_patched(task.text, change.patches)])
        roots = [sentence.root for sentence in parse.sentences]
        return len(roots) > 1 and all(
            root.child("nsubj", "nsubj:pass", "expl")
            and any(map(is_finite, filter(None, (root, root.child("aux", "aux:pass", "cop")))))
            for root in roots
        )

    def _candidate(self, text: str, changes: list[Change]) -> Candidate:
        edits = tuple(
            Edit(
                kind="split" if change.splits else "word",
                before=text[change.patches[-1].start : change.patches[-1].end].strip(),
                after=change.patches[-1].text,
                reason="One sentence became two." if change.splits else "An easier word.",
            )
            for change in changes
        )
        patches = [patch for change in changes for patch in change.patches]
        return Candidate(text=_patched(text, patches), generator=self.name, edits=edits)


def _rules(lines: Iterable[str]) -> Iterator[Rule]:
    for line in lines:
        before, afters = line.split("\t")
        for after in afters.split("|"):
            places = zip(before.split(_GAP), after.split(_GAP), strict=True)
            yield tuple((tuple(old.split()), tuple(new.split())) for old, new in places)


def _compatible(best_first: list[Change]) -> list[Change]:
    chosen: list[Change] = []
    for change in best_first:
        if not any(map(change.clashes, chosen)):
            chosen.append(change)
    return chosen


def _patched(text: str, patches: Iterable[Patch]) -> str:
    for patch in sorted(patches, reverse=True):
        text = text[: patch.start] + patch.text + text[patch.end :]
    return text
