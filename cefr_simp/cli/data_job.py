"""One run of `data`: from corpora to a folder of pairs."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cefr_simp.batch.estimate import estimate
from cefr_simp.batch.runner import run_batch
from cefr_simp.batch.summary import Summary
from cefr_simp.cli.progress import progress_bar
from cefr_simp.cli.terminal import results, say
from cefr_simp.errors import InputError, SetupError
from cefr_simp.files.rows import text_columns
from cefr_simp.graphs.agent import Agent
from cefr_simp.graphs.profile import Profile
from cefr_simp.graphs.toolkit import load_toolkit
from cefr_simp.languages import Language
from cefr_simp.levels import load_analyser
from cefr_simp.store import Store, digest
from cefr_simp.training.data.card import data_card
from cefr_simp.training.data.corpus import read_corpus
from cefr_simp.training.data.dataset import Dataset, items_of
from cefr_simp.training.data.folder import open_folder, write_folder
from cefr_simp.training.data.sampling import Sample, sample_sources
from cefr_simp.worker import on_worker


@dataclass
class DataJob:
    corpora: Sequence[Path]
    column: str | None
    encoding: str
    profile: Profile
    language: Language
    size: int
    seed: int

    def __post_init__(self) -> None:
        if missing := [path for path in self.corpora if not path.is_file()]:
            raise InputError(f"{missing[0]} is not a file. Give the corpus's files by name.")

    def estimate(self) -> int:
        results.print(str(estimate(self.profile, self.language, items_of(self._sample()))))
        return 0

    def run(self, output: Path, force: bool) -> int:
        """Returns the exit code."""
        toolkit = load_toolkit(self.profile, self.language)
        if toolkit.judge is None and self.profile.judge.model != "none":
            raise SetupError(
                "No chat model would verify the pairs. Add --model or --judge SPEC, "
                "or --judge none to rely on the meaning gate alone."
            )
        names = [str(path.resolve()) for path in self.corpora]
        job = digest([names, self.profile.what_shapes_results(), self.language.code, self.seed])
        with open_folder(output, job, self.corpora, force) as journal:
            sample, agent = self._sample(), Agent(toolkit)
            say(agent.privacy_notice())
            dataset = Dataset(toolkit.scorer.analyser, verified=toolkit.judge is not None)
            asyncio.run(_teach(agent, sample, journal.finished, dataset))
            write_folder(
                output, journal, dataset, data_card(dataset, sample, toolkit, self.corpora, self.seed)
            )
        say(f"Kept {dataset.kept.total()} pairs from {len(sample)} sentences. See {output / 'README.md'}.")
        if dataset.first_error:
            say(f"{dataset.first_error} Run the same command to try those sentences again.")
        return 1 if dataset.first_error else 0

    def _sample(self) -> Sample:
        columns = text_columns(self.column)
        rows = (row for path in self.corpora for row in read_corpus(path, columns, self.encoding))
        analyser = load_analyser(self.language, self.profile.levels)
        sample = sample_sources(rows, self.language, analyser, self.size, self.seed)
        if not sample:
            reasons = ", ".join(f"{count} {reason}" for reason, count in sample.dropped.most_common())
            raise InputError(
                f"The corpus has no {self.language.name} sentence to use ({reasons or 'it holds no text'}). "
                "Check the file, --lang and --column."
            )
        return sample


async def _teach(agent: Agent, sample: Sample, finished: Store, dataset: Dataset) -> None:
    summary = Summary(agent.toolkit)
    with progress_bar("Rewriting", len(sample), results_on_stdout=False) as advance:
        batch = run_batch(agent, items_of(sample), finished, lambda _: advance(1), keep_candidates=True)
        async with aclosing(batch):
            async for done in batch:
                summary.add(done)
                # The analyser belongs to the worker's thread while the batch runs.
                await on_worker(partial(dataset.add, done))
    say(str(summary))
