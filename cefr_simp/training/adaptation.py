"""Loads the base model and makes the recipe's part of it trainable."""

from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, TrainableTokensConfig, get_peft_model, prepare_model_for_kbit_training
from transformers import BitsAndBytesConfig

from cefr_simp.errors import SetupError, first_line, import_extra
from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.student import Student
from cefr_simp.training.recipe import Recipe


def student_tokenizer(base: Checkpoint, student: Student) -> Any:
    tokenizer = base.load_tokenizer()
    tokenizer.add_tokens(student.new_tokens, special_tokens=True)
    if not base.is_seq2seq:
        # With this, a chat server gives the model the very text that it was trained on.
        starts = tokenizer.encode("text")[0] == tokenizer.bos_token_id
        tokenizer.chat_template = "{{ bos_token }}" * starts + "{{ messages[-1]['content'] }}"
    return tokenizer


def trainable_model(recipe: Recipe, base: Checkpoint, student: Student, tokenizer: Any, device: Any) -> Any:
    if base.adapter and recipe.method == "full":
        raise SetupError(f"{base.name} is an adapter, so it cannot be trained in full. Set method to lora.")
    options = {"dtype": "float32", **recipe.model}
    if recipe.method == "qlora":
        import_extra("bitsandbytes", "qlora")
        options["device_map"] = {"": device}
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=options["dtype"]
        )
    model = base.load_model(tokenizer, trainable=True, **options)
    if base.adapter:
        return model
    new_ids = tokenizer.convert_tokens_to_ids(student.new_tokens)
    if not base.student:
        _start_as_random_words(model, new_ids, tokenizer.vocab_size)
    if recipe.method == "full":
        return model
    if recipe.method == "qlora":
        model = prepare_model_for_kbit_training(model, use_gradient_checkpointing=False)
    try:
        model = get_peft_model(model, _adapter(recipe, base, new_ids))
    except ValueError as error:
        raise SetupError(f"The recipe's [lora] does not fit {base.name}: {first_line(error)}") from error
    # The name holds on other machines, where the path of this download does not.
    model.active_peft_config.base_model_name_or_path = base.portable_name
    return model


def save_weights(model: Any, tokenizer: Any, recipe: Recipe, base: Checkpoint, folder: Path) -> None:
    if recipe.method == "full":
        model.save_pretrained(folder)
    else:
        dtype = getattr(torch, recipe.lora.save_dtype)
        learnt = {name for name, weight in model.named_parameters() if weight.requires_grad}
        weights = {
            name: each.to(dtype) if name in learnt else each for name, each in model.state_dict().items()
        }
        # DPO leaves a second adapter, its frozen reference.
        model.save_pretrained(
            folder, selected_adapters=["default"], save_embedding_layers=False, state_dict=weights
        )
    if recipe.method == "full" or recipe.format.level_tokens or not base.is_seq2seq:
        tokenizer.save_pretrained(folder)


def _adapter(recipe: Recipe, base: Checkpoint, new_ids: list[int]) -> Any:
    task = "SEQ_2_SEQ_LM" if base.is_seq2seq else "CAUSAL_LM"
    if recipe.method == "prompt":
        # PEFT's own prompt tuning has one prompt for all inputs. As new tokens, each level has its own,
        # and they merge into the weights, which CTranslate2 needs.
        return TrainableTokensConfig(task_type=task, token_indices=new_ids)
    lora = recipe.lora
    return LoraConfig(
        task_type=task,
        r=lora.rank,
        lora_alpha=lora.alpha,
        lora_dropout=lora.dropout,
        target_modules=lora.modules if isinstance(lora.modules, str) else list(lora.modules),
        trainable_token_indices=new_ids or None,
    )


def _start_as_random_words(model: Any, new_ids: list[int], vocabulary_size: int) -> None:
    """Embeddings of real words are a better start than noise (Lester et al. 2021)."""
    embeddings = model.get_input_embeddings().weight.data
    embeddings[new_ids] = embeddings[torch.randint(vocabulary_size, (len(new_ids),))]
