"""Trains a student from a recipe."""

import logging
import warnings
from pathlib import Path
from typing import Any

from accelerate import PartialState
from transformers import PrinterCallback, TrainerCallback, set_seed

from cefr_simp.errors import InputError, SetupError, import_extra
from cefr_simp.generators.local.checkpoint import Checkpoint
from cefr_simp.generators.local.student import Student
from cefr_simp.languages import get_language
from cefr_simp.models.hub import silence_transformers
from cefr_simp.store import digest
from cefr_simp.training.adaptation import save_weights, student_tokenizer, trainable_model
from cefr_simp.training.pairs import Pair, read_pairs
from cefr_simp.training.recipe import Recipe
from cefr_simp.training.run_folder import RunFolder
from cefr_simp.training.student_card import write_card
from cefr_simp.training.trainers import Lessons, trainer_arguments
from cefr_simp.training.validation import validate

logger = logging.getLogger(__name__)

_SHOWN = {"loss": "loss", "eval_loss": "dev loss", "reward": "reward", "eval_reward": "dev reward"}


def train_student(recipe: Recipe, output: Path, force: bool = False) -> dict[str, float] | None:
    """Carries on from the last checkpoint, if there is one. Only the main process gets validation figures."""
    import_extra("datasets", "train").disable_progress_bars()
    silence_transformers()
    train, dev = read_pairs(recipe.train), read_pairs(recipe.dev)
    job = digest([recipe.model_dump(mode="json"), [pair.model_dump(mode="json") for pair in train]])
    folder = RunFolder(output, job)
    folder.check(force)
    base = Checkpoint.find(recipe.base)
    if output.resolve() in (base.folder, base.base):
        raise InputError(f"{output} is the base model. Write the student elsewhere.")
    student = _student(recipe, base, train)
    recipe = recipe.replace(max_length=min(recipe.max_length, base.context_length), format=student.format)

    with warnings.catch_warnings(action="ignore"):
        arguments = trainer_arguments(recipe, base.is_seq2seq, folder.checkpoints)
        # The trainer sets the level of the library's log from these.
        arguments.log_level = arguments.log_level_replica = "error"
        set_seed(arguments.seed)
        lessons = Lessons(recipe, student, student_tokenizer(base, student), base.is_seq2seq)
        train, dev = lessons.usable(train, "training"), lessons.usable(dev, "dev")
        if not train:
            raise InputError(
                "No training pair is left. Raise max_length, or use a base that fits the language."
            )
        model = trainable_model(recipe, base, student, lessons.tokenizer, arguments.device)
        trainer = lessons.trainer(model, arguments, train, dev)
        _fit(trainer, student, folder, force)
        if not trainer.is_world_process_zero():
            return None
        folder.remove_earlier_model()
        save_weights(trainer.accelerator.unwrap_model(trainer.model), lessons.tokenizer, recipe, base, output)
        student.write(output)

    del trainer, model  # Validation loads the student afresh, and needs the memory.
    figures = validate(output, student, dev[: recipe.validate_on])
    write_card(output, recipe, student, len(train), figures)
    return figures


def _student(recipe: Recipe, base: Checkpoint, train: list[Pair]) -> Student:
    language = get_language(recipe.language)
    levels = {pair.target for pair in train}
    if not levels:
        raise InputError(f"There are no pairs in {', '.join(recipe.train)}. Make some with cefr-simp data.")
    if base.student is None:
        return Student(
            language=language.code, levels=tuple(sorted(levels)), format=recipe.format, unit=recipe.unit
        )
    earlier = base.student
    other_format = "format" in recipe.model_fields_set and recipe.format != earlier.format
    new_tokens = earlier.format.level_tokens and not levels <= set(earlier.levels)
    if other_format or new_tokens or earlier.language != language.code:
        raise SetupError(
            f"{base.name} has another language, format or set of level tokens. Start from its base instead."
        )
    return earlier.replace(levels=tuple(sorted({*levels, *earlier.levels})))


def _fit(trainer: Any, student: Student, folder: RunFolder, force: bool) -> None:
    processes = PartialState()
    # No process may claim the folder while another is still checking it.
    processes.wait_for_everyone()
    if trainer.args.should_save:
        folder.claim(force)
    processes.wait_for_everyone()
    if checkpoint := folder.last_checkpoint():
        logger.info("Carrying on from %s.", checkpoint)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(_Progress(student))
    trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))


class _Progress(TrainerCallback):
    def __init__(self, student: Student) -> None:
        self._student = student

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        figures = ", ".join(f"{name} {logs[key]:.3f}" for key, name in _SHOWN.items() if key in logs)
        if figures and state.is_world_process_zero:
            logger.info("Step %d of %d: %s", state.global_step, state.max_steps, figures)

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """With its format, a checkpoint runs as a student too."""
        if args.should_save:
            self._student.write(Path(args.output_dir) / f"checkpoint-{state.global_step}")
