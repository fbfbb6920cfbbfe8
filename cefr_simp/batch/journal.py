"""A job's output file, and the hidden file beside it that lets the same command carry on."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from cefr_simp.errors import InputError
from cefr_simp.files.writing import check_output, replacing
from cefr_simp.store import InUse, Store


class Journal:
    """Knows the output by its hash, so a file that someone has edited since is no longer the job's."""

    def __init__(self, output: Path, finished: Store) -> None:
        self.finished = finished
        self._output = output

    def mark_worth_keeping(self) -> None:
        """Until then the output holds only failures, and a corrected command may replace it."""
        self.finished.put("worth keeping", "yes")

    @contextmanager
    def whole_file(self) -> Iterator[Path]:
        """A path to write the output to. An earlier output stays as it is until this one is complete."""
        with replacing(self._output) as draft:
            yield draft
            if draft.is_file():
                self.own(*self._owned_hashes(), _hash(draft))

    @contextmanager
    def lines(self) -> Iterator[Callable[[str], None]]:
        """A function that adds whole lines to the output. A new file grows as they come."""
        grows = not self._output.exists() or (self._output.is_file() and not self._output.stat().st_size)
        content = hashlib.sha256()
        with ExitStack() as stack:
            path = self._output if grows else stack.enter_context(self.whole_file())
            stream = stack.enter_context(path.open("wb"))

            def write(lines: str) -> None:
                data, before = lines.encode(), content.hexdigest()
                content.update(data)
                if grows:
                    self.own(before, content.hexdigest())
                stream.write(data)
                stream.flush()

            yield write

    def wrote_output(self) -> bool:
        return _hash(self._output) in self._owned_hashes()

    def _owned_hashes(self) -> list[str]:
        return json.loads(self.finished.get("hashes") or "[]")

    def own(self, *hashes: str) -> None:
        self.finished.put("hashes", json.dumps(hashes))


@contextmanager
def open_journal(output: Path, job: str, inputs: Sequence[Path], force: bool) -> Iterator[Journal]:
    """`job` tells this command from others that might write to the same file."""
    path = output.parent / f".{output.name}.journal"
    with ExitStack() as stack:
        is_device_or_pipe = output.exists() and not output.is_file() and not output.is_dir()
        if is_device_or_pipe:
            yield Journal(output, stack.enter_context(closing(Store(None))))
            return
        check_output(output, inputs, force, is_ours=path.exists())
        try:
            journal = Journal(output, stack.enter_context(closing(Store(path, exclusive=True))))
        except InUse:
            raise InputError(
                f"Another run is writing {output}. Wait for it, or write to another file."
            ) from None
        same_job = journal.finished.get("job") == job
        replaceable = same_job or not journal.finished.get("worth keeping")
        check_output(
            output, inputs, force, is_ours=output.exists() and replaceable and journal.wrote_output()
        )
        # A finished output that is gone was deleted by someone who wants a fresh start.
        if not same_job or (not output.exists() and journal.finished.get("hashes")):
            journal.finished.clear()
            journal.finished.put("job", job)
        if output.is_file():
            journal.own(_hash(output))
        yield journal


def _hash(path: Path) -> str:
    """Without a last row that a crash has cut short."""
    content = hashlib.sha256()
    with path.open("rb") as stream:
        for line in stream:
            is_torn = line.startswith(b'{"') and not line.endswith((b"\n", b"}"))
            content.update(b"" if is_torn else line)
    return content.hexdigest()
