from typing import Annotated

from typer import Option

from cefr_simp.cli.terminal import results


def cache(clear: Annotated[bool, Option("--clear", help="Delete every cached request.")] = False) -> None:
    """Show or clear the cache of LLM replies."""
    from contextlib import closing

    from cefr_simp.llm.cache import open_request_cache, request_cache_path

    path = request_cache_path()
    if clear and path.exists():
        with closing(open_request_cache()) as store:
            store.clear()
    size = sum(file.stat().st_size for file in path.parent.glob(f"{path.name}*"))
    results.print(f"{'Cleared ' if clear else ''}{path} ({size / 1e6:.1f} MB)")
