"""Lets a generator of sentences work on passages."""

import asyncio
from functools import reduce
from operator import add

from cefr_simp.files.paragraphs import paragraph_bounds
from cefr_simp.generators.generator import Generation, Generator, Request, Unit
from cefr_simp.generators.ranking import SelectionSettings, eligible, shortlist
from cefr_simp.generators.scoring import Scored, Scorer
from cefr_simp.languages import get_language
from cefr_simp.parsing.sentences import split_sentences
from cefr_simp.records import Assessment, Candidate, Level, Span, Task

_CONTEXT_CHARACTERS = 600
_SELECTION = SelectionSettings()


class BySentence:
    """Rewrites the sentences that are too hard, checks each, and leaves all else exactly as it was."""

    unit: Unit = "passage"

    def __init__(self, generator: Generator, scorer: Scorer) -> None:
        self.name = generator.name
        self.calls = generator.calls
        self._generator = generator
        self._scorer = scorer

    async def generate(self, request: Request) -> Generation:
        task = request.task
        spans = _sentences(task)
        is_one_sentence = [span.text for span in spans] == [task.text]
        assessments = (
            [request.assessment]
            if is_one_sentence
            else await asyncio.gather(*(self._scorer.assess(span.text, task.target) for span in spans))
        )
        # A passage can be harder than its sentences. Then the hardest of them go one level down.
        hardest = max((each.level for each in assessments if each.level), default=Level.A1)
        target = min(task.target, hardest.easier())
        hard = {
            span: Request(
                task=_sentence_task(task, span, target), assessment=assessment, sample=request.sample
            )
            for span, assessment in zip(spans, assessments, strict=True)
            if assessment.level is not None and assessment.level > target
        }
        generations = await asyncio.gather(*map(self._generator.generate, hard.values()))
        whole = reduce(add, generations, Generation())
        if is_one_sentence:
            return whole

        scored = await asyncio.gather(
            *(
                self._scorer.score(sentence.task, generation.candidates)
                for sentence, generation in zip(hard.values(), generations, strict=True)
            )
        )
        options = {
            span: passing
            for (span, sentence), candidates in zip(hard.items(), scored, strict=True)
            if (passing := eligible(candidates, sentence.assessment, _SELECTION))
        }
        if not options:
            return whole.replace(candidates=())
        best = {span: shortlist(each, target, _SELECTION)[0] for span, each in options.items()}
        simplest = {span: min(each, key=lambda one: _score(one.assessment)) for span, each in options.items()}
        passages = (self._rejoin(task.text, choice).replace(cost=whole.cost) for choice in (best, simplest))
        return whole.replace(candidates=tuple(passages))

    def _rejoin(self, text: str, rewrites: dict[Span, Scored]) -> Candidate:
        pieces, done = [], 0
        for span, rewrite in rewrites.items():
            pieces += [text[done : span.start], rewrite.text]
            done = span.end
        edits = tuple(edit for rewrite in rewrites.values() for edit in rewrite.edits)
        return Candidate(text="".join(pieces) + text[done:], generator=self.name, edits=edits)


def _score(assessment: Assessment) -> float:
    return assessment.score or 0.0


def _sentences(task: Task) -> list[Span]:
    language = get_language(task.language)
    return [
        sentence.shifted(start)
        for start, end in paragraph_bounds(task.text)
        for sentence in split_sentences(task.text[start:end], language)
    ]


def _sentence_task(task: Task, span: Span, target: Level) -> Task:
    before = f"{task.context} {task.text[max(span.start - _CONTEXT_CHARACTERS, 0) : span.start]}"
    keep = tuple(
        Span.of(span.text, max(kept.start - span.start, 0), min(kept.end, span.end) - span.start)
        for kept in task.keep
        if kept.overlaps(span.start, span.end)
    )
    return task.replace(
        text=span.text, target=target, context=before[-_CONTEXT_CHARACTERS:].strip(), keep=keep
    )
