"""What a run did, and the record of how it was set up."""

import json
from collections import Counter
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from cefr_simp.batch.items import Done
from cefr_simp.files.writing import replacing
from cefr_simp.graphs.state import Status
from cefr_simp.graphs.toolkit import Toolkit
from cefr_simp.llm.prices import unpriced
from cefr_simp.records import Cost

RECORD_FORMAT = "cefr-simp/run/1"
_LIBRARIES = ("ctranslate2", "langchain-openai", "langgraph", "litellm", "spacy", "transformers")


class Summary:
    def __init__(self, toolkit: Toolkit) -> None:
        self.statuses: Counter[Status] = Counter()
        self.reused = 0
        self.cost = Cost()
        """Of this run, without the rows that an earlier one finished."""
        self._toolkit = toolkit
        self._started = datetime.now(UTC)

    def add(self, done: Done) -> None:
        self.statuses[done.result.status] += 1
        if done.reused:
            self.reused += 1
        else:
            self.cost += done.result.cost

    def __str__(self) -> str:
        rows = self.statuses.total()
        counts = ", ".join(f"{self.statuses[status]} {status}" for status in Status if self.statuses[status])
        text = f"{rows} {'row' if rows == 1 else 'rows'}: {counts}."
        if self.reused:
            text += f" {self.reused} came from an earlier run."
        cost = self.cost
        if cost.calls:
            text += (
                f" {cost.calls} LLM calls ({cost.cached_calls} from the cache),"
                f" {cost.input_tokens:,} tokens in and {cost.output_tokens:,} out, ${cost.usd:.4f}."
            )
            if names := unpriced(self._toolkit.profile.remote_models):
                text += f" No price is known for {names}."
        return text

    def record_beside(self, output: Path, complete: bool) -> None:
        toolkit = self._toolkit
        record = {
            "format": RECORD_FORMAT,
            "started": self._started.isoformat(timespec="seconds"),
            "complete": complete,
            "language": toolkit.language.code,
            "profile": toolkit.profile.model_dump(mode="json"),
            "versions": toolkit.versions | {name: version(name) for name in _LIBRARIES},
            "statuses": self.statuses,
            "reused_rows": self.reused,
            "cost": self.cost.model_dump(),
        }
        with replacing(output.with_name(f"{output.name}.run.json")) as draft:
            draft.write_text(json.dumps(record, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
