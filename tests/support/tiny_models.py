"""Tiny base models of the real architectures.

Like a real base, each already knows the language: it can write the rewrites below when a cue word asks for
them. It has never seen a level's name or token.
"""

import json
import random
from functools import cache
from pathlib import Path

import pytest
import torch
import transformers
from tokenizers import ByteLevelBPETokenizer, processors

from cefr_simp.generators.local import load_local
from cefr_simp.languages import get_language
from cefr_simp.llm.settings import ModelSettings
from cefr_simp.records import Task

RECIPES = Path(__file__).parents[2] / "training" / "students"
LADDERS = {
    "Eftersom vädret försämrades avsevärt beslutade arrangören att ställa in tävlingen.": {
        "B1": "Arrangören bestämde sig för att ställa in tävlingen eftersom vädret blev mycket sämre.",
        "A2": "Vädret blev mycket sämre. Därför ställde arrangören in tävlingen.",
    },
    "Läkaren rekommenderade patienten att vila, trots att smärtan hade avtagit.": {
        "B1": "Läkaren rådde patienten att vila, trots att smärtan hade minskat.",
        "A2": "Smärtan hade minskat. Men läkaren sa att patienten skulle vila.",
    },
}
HINT = "Dela meningen."
PAIRS = [
    {"source": source, "target": level, "output": output, "hints": [HINT]}
    for source, rewrites in LADDERS.items()
    for level, output in rewrites.items()
]
WANTED = [pair["output"] for pair in PAIRS]
_CUES = {"A2": " lätt", "B1": " medel"}
_IDS = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def task(text, target="A2"):
    return Task(text=text, language="sv", target=target)


def load(folder, **settings):
    return load_local(ModelSettings(spec=str(folder), **settings), get_language("sv"))


def first_rewrites(folder):
    rewrites = load(folder).rewrite([task(pair["source"], pair["target"]) for pair in PAIRS])
    return [own[0].text if own else None for own in rewrites]


@pytest.fixture
def base(tmp_path_factory):
    """The folder of a tiny "bart", "llama" or "gpt2", made once."""
    return lambda architecture: _tiny_base(architecture, tmp_path_factory.getbasetemp())


@cache
def _tiny_base(architecture, parent):
    transformers.set_seed(0)
    tokenizer = _tokenizer(architecture)
    model = _untrained(architecture, len(tokenizer))
    optimiser = torch.optim.AdamW(model.parameters(), lr=2e-3)
    collate = transformers.DataCollatorForSeq2Seq(tokenizer)
    for _ in range(150):
        model(**collate([_lesson(pair, tokenizer, architecture) for pair in PAIRS])).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    folder = parent / f"tiny-{architecture}"
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def _lesson(pair, tokenizer, architecture):
    cue, source = _CUES[pair["target"]], pair["source"]
    if architecture == "bart":
        opening = random.choice([f"Förenkla till{cue}:", cue, cue * 10])
        return tokenizer(f"{opening} {source}", text_target=pair["output"])
    ids = tokenizer.encode(f"Skriv om texten på nivå{cue}.\nText: {source}\nSvar: {pair['output']}</s>")
    return {"input_ids": ids, "labels": ids}


def _tokenizer(architecture):
    words = ByteLevelBPETokenizer()
    texts = [
        *LADDERS,
        *WANTED,
        HINT,
        *_CUES.values(),
        "Förenkla till Skriv om texten på nivå\nText Svar Rewrite",
    ]
    words.train_from_iterator(
        [*texts, *(f" {text}" for text in texts)],
        min_frequency=1,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        show_progress=False,
    )
    wrapping = {"bart": "<s> $A </s>", "llama": "<s> $A", "gpt2": "$A"}[architecture]
    words.post_processor = processors.TemplateProcessing(wrapping, special_tokens=[("<s>", 0), ("</s>", 2)])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=words._tokenizer,
        bos_token="<s>",
        pad_token="<pad>",
        eos_token="</s>",
        unk_token="<unk>",
    )


def _untrained(architecture, vocab_size):
    common = {"vocab_size": vocab_size, "max_position_embeddings": 128, **_IDS}
    if architecture == "bart":
        sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 128}
        stacks = {f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()}
        config = transformers.BartConfig(d_model=64, dropout=0.0, **stacks, **common)
        return transformers.AutoModelForSeq2SeqLM.from_config(config)
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 4}
    if architecture == "gpt2":
        sizes |= {"resid_pdrop": 0.0, "embd_pdrop": 0.0, "attn_pdrop": 0.0}
    return transformers.AutoModelForCausalLM.from_config(
        transformers.AutoConfig.for_model(architecture, **sizes, **common)
    )
