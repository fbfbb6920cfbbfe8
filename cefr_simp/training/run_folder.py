"""The folder that a training run writes: whose it is, and where to carry on."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from cefr_simp.errors import InputError
from cefr_simp.generators.local.student import STUDENT_FILE

_MODEL_FILES = (
    STUDENT_FILE,
    "adapter_*",
    "config.json",
    "model*.safetensors*",
    "tokenizer*",
    "chat_template.*",
)


@dataclass
class RunFolder:
    path: Path
    job: str
    """Tells this recipe and its data from any other."""

    @property
    def checkpoints(self) -> Path:
        return self.path / "checkpoints"

    def check(self, force: bool) -> None:
        if self.path.is_file():
            raise InputError(f"{self.path} is a file. Give the name of a folder.")
        if force or not self.path.is_dir() or not any(self.path.iterdir()):
            return
        if (self.path / STUDENT_FILE).exists():
            raise InputError(f"{self.path} holds a student. Write elsewhere, or add --force to replace it.")
        if not self._is_this_job() and not self._holds_only_a_false_start():
            raise InputError(
                f"{self.path} holds other files, or a run with another recipe or data. "
                "Write elsewhere, or add --force to start afresh."
            )

    def claim(self, force: bool) -> None:
        try:
            if force:
                shutil.rmtree(self.checkpoints, ignore_errors=True)
            self.checkpoints.mkdir(parents=True, exist_ok=True)
            (self.checkpoints / "job").write_text(self.job, encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write in {self.path}: {error.strerror}.") from error

    def last_checkpoint(self) -> Path | None:
        """The trainer writes its state last, so a checkpoint that a crash cut short has none."""
        whole = (state.parent for state in self.checkpoints.glob("checkpoint-*/trainer_state.json"))
        return max(whole, key=lambda folder: int(folder.name.rpartition("-")[2]), default=None)

    def remove_earlier_model(self) -> None:
        for pattern in _MODEL_FILES:
            for file in self.path.glob(pattern):
                file.unlink()

    def _is_this_job(self) -> bool:
        stamp = self.checkpoints / "job"
        return stamp.is_file() and stamp.read_text(encoding="utf-8") == self.job

    def _holds_only_a_false_start(self) -> bool:
        return set(self.path.rglob("*")) <= {self.checkpoints, self.checkpoints / "job"}
