"""A dataset's card. Its header tells `datasets.load_dataset` which files there are."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from cefr_simp.graphs.toolkit import Toolkit
from cefr_simp.llm.prices import price_of
from cefr_simp.training.data.dataset import FILES, PAIR_FORMAT, SPLITS, Dataset
from cefr_simp.training.data.sampling import Sample
from cefr_simp.training.markdown import table


def data_card(dataset: Dataset, sample: Sample, toolkit: Toolkit, corpora: Sequence[Path], seed: int) -> str:
    cost, judge = dataset.cost, toolkit.judge
    unpriced = [model.spec for model in toolkit.profile.remote_models if not price_of(model)]
    verified = f"were verified by {judge.chat.settings.spec}" if judge else "were verified by no judge"
    names = ", ".join(path.name for path in corpora)
    sections = [
        "\n".join(["---", f"language: {toolkit.language.code}", *_configs(dataset), "---"]),
        f"# {toolkit.language.name} simplification pairs",
        f"Made by `cefr-simp data` ({PAIR_FORMAT}, seed {seed}) from {names}, "
        "whose licence the sources keep. Rewrites are model-written and levels model-labelled. "
        f"The pairs are on level, passed the meaning gate, and {verified}.",
        "## Counts",
        table(
            ["", *SPLITS],
            (
                [kind, *(len(dataset.rows[name.format(split)]) for split in SPLITS)]
                for kind, name in FILES.items()
            ),
        ),
        "## Yield",
        table(
            ["target", "sources", "pairs", "yield"],
            (
                [level, tried, dataset.kept[level], f"{dataset.kept[level] / tried:.0%}"]
                for level, tried in dataset.tried.items()
            ),
        ),
        "## Rejections",
        table(["source without a pair", "count"], dataset.rejected.most_common()),
        f"The corpus had {sample.read:,} sentences. All were cleaned, and then a random draw was assessed "
        "until each level had its share.",
        table(["sentence dropped", "count"], sample.dropped.most_common()),
        "## Cost",
        f"{cost.calls:,} LLM calls, {cost.cached_calls:,} of them from the cache; "
        f"{cost.input_tokens:,} tokens in and {cost.output_tokens:,} out; ${cost.usd:.2f}."
        + (f" No price is known for {', '.join(unpriced)}." if unpriced else ""),
        "## Teacher",
        f"The {toolkit.profile.graph} graph, with {', '.join(toolkit.generators)}.",
        # Hosts stay out, since cards are shared.
        table(
            ["part", "version"],
            (part for part in toolkit.versions.items() if part[1] and part[0] != "chat_models"),
        ),
    ]
    return "\n\n".join(sections) + "\n"


def _configs(dataset: Dataset) -> Iterable[str]:
    configs = [
        {"config_name": kind, "default": kind == "pairs", "data_files": files}
        for kind, name in FILES.items()
        if (
            files := [
                {"split": split, "path": name.format(split)}
                for split in SPLITS
                if dataset.rows[name.format(split)]
            ]
        )
    ]
    return ["configs:", *(f"- {json.dumps(config)}" for config in configs)] if configs else []
