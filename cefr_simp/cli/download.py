from typing import Annotated

from typer import Option

from cefr_simp.cli import options
from cefr_simp.cli.terminal import say


def download(
    langs: Annotated[
        list[str] | None, Option("--lang", metavar="sv|en", help="By default every language.")
    ] = None,
    agent: options.Agent = None,
) -> None:
    """Fetch the models now, so that later runs need no network."""
    from cefr_simp.graphs.profile import load_profile
    from cefr_simp.graphs.toolkit import load_toolkit
    from cefr_simp.languages import LANGUAGES, get_language
    from cefr_simp.storage import cache_folder

    profile = load_profile(agent)
    for language in map(get_language, langs or LANGUAGES):
        load_toolkit(profile, language).warm_up()
        say(f"{language.name} is ready.")
    say(f"The models are in {cache_folder() / 'models'} and in Hugging Face's cache.")
