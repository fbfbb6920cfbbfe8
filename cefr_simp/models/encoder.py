"""Sentence encoders: a vector for each text, and one for each of its tokens."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from cefr_simp.memo import BatchMemo
from cefr_simp.models import hub
from cefr_simp.models.converted_encoder import ConvertedEncoder
from cefr_simp.models.devices import torch_device
from cefr_simp.models.hub import DEFAULT_ENCODER as DEFAULT_ENCODER

_BATCH_TOKENS = 512
_MAX_PADDING = 1.25


class Encoding(NamedTuple):
    vector: np.ndarray
    """Of the whole text, unit length."""
    tokens: np.ndarray
    """A row for each subword token."""
    offsets: np.ndarray
    """Each token's start and end in the text."""


class _Network(Protocol):
    tokenizer: Any
    max_tokens: int

    def run(self, batches: list[list[list[int]]]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each sequence in turn, its pooled vector and its token vectors."""


class Encoder:
    def __init__(self, name: str, network: _Network) -> None:
        self.name = name
        self._network = network
        network.tokenizer.no_padding()
        network.tokenizer.no_truncation()
        # Token vectors are large, so fewer of them are kept.
        self.encode = BatchMemo(self._encode, size=1024)
        self._vectors: BatchMemo[str, np.ndarray] = BatchMemo(
            lambda texts: [each.vector for each in self.encode(texts)], size=16384
        )
        self._background = ThreadPoolExecutor(1, thread_name_prefix="cefr-simp-encoding")

    def start(self, texts: Sequence[str]) -> Future[list[Encoding]]:
        """Encodes while the caller goes on, which it can since the network leaves Python's lock free."""
        return self._background.submit(self.encode, texts)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit row for each text. One past the token limit is read in even parts, which are averaged."""
        rows = [row for at in range(0, len(texts), 512) for row in self._vectors(texts[at : at + 512])]
        return np.stack(rows) if rows else np.empty((0, 0), np.float32)

    def clear(self) -> None:
        self.encode.clear()
        self._vectors.clear()

    def _encode(self, texts: list[str]) -> list[Encoding]:
        # The tokenizer refuses lone surrogates. Each becomes one "?", so offsets hold.
        tokenised = [self._network.tokenizer.encode(text.encode(errors="replace").decode()) for text in texts]
        parts = [self._parts(each.ids, each.special_tokens_mask) for each in tokenised]
        results = iter(self._run([ids for each in parts for ids, _ in each]))
        encodings = []
        for each, windows in zip(tokenised, parts, strict=True):
            done = [(*next(results), inner) for _, inner in windows]
            encodings.append(
                Encoding(
                    unit(np.sum([pooled for pooled, _, _ in done], axis=0)),
                    np.concatenate([states[inner] for _, states, inner in done]),
                    np.array(each.offsets, int).reshape(-1, 2)[np.array(each.special_tokens_mask) == 0],
                )
            )
        return encodings

    def _parts(self, ids: list[int], special: list[int]) -> list[tuple[list[int], slice]]:
        """Sequences within the token limit, each with where the text's own tokens stand in it."""
        first = special.index(0) if 0 in special else 0
        length = special.count(0)
        opening, closing = ids[:first], ids[first + length :]
        count = max(1, -(-length // (self._network.max_tokens - len(opening) - len(closing))))
        cuts = [first + length * part // count for part in range(count + 1)]
        return [(opening + ids[a:b] + closing, slice(first, first + b - a)) for a, b in pairwise(cuts)]

    def _run(self, sequences: list[list[int]]) -> list[tuple[np.ndarray, np.ndarray]]:
        """Batches sequences of like length, since padding costs as much as text."""
        batches: list[list[list[int]]] = []
        order = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
        for ids in map(sequences.__getitem__, order):
            if (
                not batches
                or len(ids) * len(batches[-1]) > _BATCH_TOKENS
                or len(ids) > _MAX_PADDING * len(batches[-1][0])
            ):
                batches.append([])
            batches[-1].append(ids)
        results = dict(zip(order, self._network.run(batches), strict=True))
        return [results[index] for index in range(len(sequences))]


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-9)[..., None]


class _CTranslate2:
    def __init__(self, name: str, max_tokens: int) -> None:
        from tokenizers import Tokenizer

        folder = hub.converted(name)
        self.max_tokens = max_tokens
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._model = ConvertedEncoder(folder, small=True)

    def run(self, batches: list[list[list[int]]]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        return ((rows.mean(axis=0), rows) for rows in self._model.states(batches))


class _SentenceTransformers:
    def __init__(self, name: str, folder: Path, trust_remote_code: bool) -> None:
        with hub.loading(name):
            from sentence_transformers import SentenceTransformer
            from tokenizers import Tokenizer

            self._model = SentenceTransformer(
                str(folder), device=torch_device(), trust_remote_code=trust_remote_code
            ).eval()
            self.tokenizer = Tokenizer.from_str(self._model.tokenizer.backend_tokenizer.to_str())
        self.max_tokens = min(self._model.max_seq_length or 512, 512)

    def run(self, batches: list[list[list[int]]]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        return (each for ids in batches for each in self._run(ids))

    def _run(self, ids: list[list[int]]) -> list[tuple[np.ndarray, np.ndarray]]:
        import torch

        batch = self._model.tokenizer.pad({"input_ids": ids}, padding_side="right", return_tensors="pt")
        with torch.inference_mode():
            output = self._model(dict(batch.to(self._model.device)))
        pooled = output["sentence_embedding"].float().cpu().numpy()
        states = output["token_embeddings"].float().cpu().numpy()
        return [(pooled[row], states[row, : len(each)]) for row, each in enumerate(ids)]


def load_encoder(name: str = DEFAULT_ENCODER, trust_remote_code: bool = False) -> Encoder:
    """A sentence-transformers model, by its Hugging Face name or its folder. Each is loaded once."""
    return _load(name, trust_remote_code)


@cache
def _load(name: str, trust_remote_code: bool) -> Encoder:
    folder = hub.snapshot(name)
    if max_tokens := _limit_if_convertible(folder):
        return Encoder(name, _CTranslate2(name, max_tokens))
    return Encoder(name, _SentenceTransformers(name, folder, trust_remote_code))


def _limit_if_convertible(folder: Path) -> int | None:
    """The token limit, if the model is a plain BERT with mean pooling: what CTranslate2 runs exactly."""
    try:
        config, modules, pooling, settings = (
            json.loads((folder / file).read_bytes())
            for file in ("config.json", "modules.json", "1_Pooling/config.json", "sentence_bert_config.json")
        )
    except OSError, ValueError:
        return None
    modes = [
        value if key == "pooling_mode" else key for key, value in pooling.items() if value and "mode" in key
    ]
    plain = (
        config.get("model_type") == "bert"
        and "auto_map" not in config
        and {module["type"].rpartition(".")[2] for module in modules}
        <= {"Transformer", "Pooling", "Normalize"}
        and modes in (["pooling_mode_mean_tokens"], ["mean"])
        and not settings.get("do_lower_case")
    )
    return settings.get("max_seq_length") if plain else None
