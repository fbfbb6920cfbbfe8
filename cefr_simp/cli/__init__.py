"""The command line. Commands import what they need when they run, so that --help is instant."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from cefr_simp.cli.assess import assess
from cefr_simp.cli.cache import cache
from cefr_simp.cli.check import check
from cefr_simp.cli.data import data
from cefr_simp.cli.download import download
from cefr_simp.cli.evaluate import evaluate
from cefr_simp.cli.groups import with_groups
from cefr_simp.cli.serve import serve
from cefr_simp.cli.simplify import simplify
from cefr_simp.cli.terminal import prepare_terminal, results, say
from cefr_simp.cli.train import train
from cefr_simp.errors import CefrSimpError, first_line

WRONG_CALL = 2
INTERRUPTED = 130

app = typer.Typer(
    help="Rewrite Swedish and English text to a CEFR level, and check the level and the meaning.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (simplify, assess, check, evaluate, data, serve, download, cache):
    app.command()(with_groups(command))
app.add_typer(train, name="train")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        results.print(f"cefr-simp {version('cefr-simp')}")
        raise typer.Exit


@app.callback()
def _top_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _collect_less() -> None:
    """The libraries and models are millions of objects, and each search for garbage visits them all."""
    gc.set_threshold(10_000)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    # torch's compiler would report its uncollected objects as leaks.
    if "torch" not in sys.modules:
        gc.freeze()


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code."""
    prepare_terminal()
    _collect_less()
    os.environ.setdefault("CEFR_SIMP_SPACY_WITHOUT_TORCH", "1")
    try:
        # On Windows, typer would put variables' values and file names into the user's text.
        app(arguments, prog_name="cefr-simp", windows_expand_args=False)
    except SystemExit as finished:
        if finished.code == INTERRUPTED and arguments is None:
            _leave_at_once()
        return int(finished.code or 0)
    except CefrSimpError as error:
        say(f"Error: {error}")
        return WRONG_CALL
    except OSError as error:
        # Such as a full disk, or on Windows an output that is open in another program.
        path = error.filename2 or error.filename
        say(f"Error: Cannot use {path}: {error.strerror}." if path else f"Error: {first_line(error)}.")
        return WRONG_CALL
    return 0


def _leave_at_once() -> NoReturn:
    """Python would wait for the models' thread, which may have just begun a download of a gigabyte."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(INTERRUPTED)
