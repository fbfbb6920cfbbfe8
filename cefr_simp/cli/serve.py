from typing import Annotated

from typer import Option

from cefr_simp.cli import options
from cefr_simp.cli.terminal import say
from cefr_simp.errors import import_extra


def serve(
    *,
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="Any other than loopback lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8765,
    names: Annotated[
        list[str] | None,
        Option("--allow-host", metavar="NAME", help="Answer to this host name too. Give it again for more."),
    ] = None,
    lang: options.Lang = "sv",
    rewriting: options.Rewriting,
) -> None:
    """Serve a page for teachers, and a JSON API."""
    for module in ("fastapi", "uvicorn"):
        import_extra(module, "serve")
    from cefr_simp.languages import get_language
    from cefr_simp.web.agents import Agents
    from cefr_simp.web.app import create_app
    from cefr_simp.web.guard import is_shared
    from cefr_simp.web.server import address_of, listen, server_for

    profile, language = rewriting.profile(), get_language(lang)
    with listen(host, port) as listener:
        say("Loading the models.")
        agents = Agents(profile, language)
        say(agents.first.privacy_notice())
        if is_shared(host):
            say("Anyone who can reach this machine can use the page and its models: there is no login.")
        say(f"Open {address_of(listener)} in a browser. Press Ctrl+C to stop.")
        server_for(create_app(agents, host, names or ())).run([listener])
