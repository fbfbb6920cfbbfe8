"""Runs a transformers model over many inputs. Full precision, since scores must match published ones."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cefr_simp.models import hub
from cefr_simp.models.devices import torch_device

_BATCH_TOKENS = 1024
_USUAL_TOKEN_LIMIT = 512


class Network:
    def __init__(self, name: str, auto_class: str, **options: object) -> None:
        folder = hub.snapshot(name)
        with hub.loading(name):
            import transformers

            self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            model, report = getattr(transformers, auto_class).from_pretrained(
                folder, trust_remote_code=False, dtype="float32", output_loading_info=True, **options
            )
            # transformers fills gaps with random weights, which would give scores that mean nothing.
            if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
                raise ValueError(f"it lacks the weights {min(missing)}")
        self.model = model.to(torch_device()).eval()
        positions = getattr(model.config, "max_position_embeddings", _USUAL_TOKEN_LIMIT)
        self.max_tokens: int = min(self.tokenizer.model_max_length, positions)

    def run(self, inputs: Sequence[Mapping[str, list[int]]], output: str) -> Iterator[tuple[int, Any]]:
        """The index of each input with its row of the model's `output`, which may end in padding."""
        import torch
        from torch.nn.utils.rnn import pad_sequence

        order = sorted(range(len(inputs)), key=lambda index: len(inputs[index]["input_ids"]))
        while order:
            size = max(1, _BATCH_TOKENS // len(inputs[order[-1]]["input_ids"]))
            order, batch = order[:-size], order[-size:]
            # The attention mask hides the padding, so its id does not matter.
            tensors = {
                key: pad_sequence([torch.tensor(inputs[index][key]) for index in batch], batch_first=True)
                for key in inputs[batch[0]]
            }
            with torch.inference_mode():
                result = self.model(**{key: each.to(self.model.device) for key, each in tensors.items()})
            yield from zip(batch, result[output], strict=True)
