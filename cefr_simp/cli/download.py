from typing import Annotated

from typer import Option

from cefr_simp.cli import options
from cefr_simp.cli.terminal import say


def download(
    langs: Annotated[
        list[str] | None, Option("--lang", metavar="sv|en", help="By default every language.")
    ] = None,
    agent: options.Agent = None,
    models: options.Models = None,
) -> None:
    """Fetch the models now, so that later runs need no network."""
    from cefr_simp.graphs.profile import JudgeSettings, load_profile
    from cefr_simp.graphs.toolkit import load_toolkit
    from cefr_simp.languages import LANGUAGES, get_language
    from cefr_simp.models.encoder import load_encoder
    from cefr_simp.storage import cache_folder

    profile, languages = load_profile(agent, models or ()), [*map(get_language, langs or LANGUAGES)]
    if profile.chat_models and "few_shot" in profile.strategies:
        load_encoder(profile.examples.encoder, profile.examples.trust_remote_code)
    # Chat models have nothing to fetch, and would ask for their keys.
    local = profile.replace(
        graph="ensemble",
        models=tuple(model for model in profile.models if model.is_local),
        judge=JudgeSettings(model="none"),
    )
    for language in languages:
        load_toolkit(local, language).warm_up()
        say(f"{language.name} is ready.")
    say(f"The models are in {cache_folder() / 'models'} and in Hugging Face's cache.")
