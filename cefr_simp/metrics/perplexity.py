"""How surprised a language model is by each text."""

from collections.abc import Sequence

import numpy as np

from cefr_simp.models import hub
from cefr_simp.models.masked_lm import load_masked_lm
from cefr_simp.models.network import Network

_LONGEST_WINDOW = 1024


def surprisal(name: str, texts: Sequence[str]) -> tuple[np.ndarray, str]:
    """For each text its negative log-likelihood and its number of tokens, then the variant's signature."""
    folder = hub.snapshot(name)
    with hub.loading(name):
        is_masked = b"ForMaskedLM" in (folder / "config.json").read_bytes()
    if is_masked:
        found = load_masked_lm(name).token_log_probabilities(texts)
        return np.array([(-each.sum(), len(each)) for each in found]), f"{name}|masked|corpus"
    return _causal(Network(name, "AutoModelForCausalLM"), texts), f"{name}|causal|corpus"


def _causal(network: Network, texts: Sequence[str]) -> np.ndarray:
    import torch

    tokenizer = network.tokenizer
    # With a mark before it, the first token is predicted too.
    opening = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    width = min(network.max_tokens, _LONGEST_WINDOW)
    owners, windows = [], []
    for index, text in enumerate(texts):
        ids = [opening, *tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)]
        for at in range(0, len(ids) - 1, width - 1):
            window = ids[at : at + width]
            owners.append(index)
            windows.append({"input_ids": window, "attention_mask": [1] * len(window)})
    totals = np.zeros((len(texts), 2))
    for at, logits in network.run(windows, "logits"):
        answers = torch.tensor(windows[at]["input_ids"][1:], device=logits.device)
        loss = torch.nn.functional.cross_entropy(logits[: len(answers)], answers, reduction="sum")
        totals[owners[at]] += loss.item(), len(answers)
    return totals
