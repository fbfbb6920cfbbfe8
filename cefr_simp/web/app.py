"""The page and its API as one ASGI app."""

import mimetypes
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cefr_simp.documents import SUFFIXES
from cefr_simp.web.agents import Agents
from cefr_simp.web.bodies import Described
from cefr_simp.web.document_routes import document_routes
from cefr_simp.web.faults import Fault, answer_with_faults
from cefr_simp.web.guard import Guard
from cefr_simp.web.shelf import MAX_FILE_BYTES, Shelf
from cefr_simp.web.text_routes import text_routes

STATIC = Path(__file__).parent / "static"


class Setup(Described):
    languages: list[str]
    """Of the texts that it takes. The first is the default."""
    outside_hosts: list[str]
    """The hosts off the server's machine that get the text."""
    suffixes: list[str]
    """Of the files that it reads."""
    max_file_bytes: int


def create_app(agents: Agents, host: str = "127.0.0.1", names: Collection[str] = ()) -> FastAPI:
    app = FastAPI(
        title="cefr-simp",
        version=version("cefr-simp"),
        summary="Rewrite text to a CEFR level, and check the level and the meaning.",
        # FastAPI's own pages load scripts from other hosts, and its telemetry would log users' text.
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        responses={422: {"model": Fault}, "default": {"model": Fault}},
        generate_unique_id_function=lambda route: route.name,
        max_body_size=MAX_FILE_BYTES,
    )
    app.add_middleware(Guard, host=host, names=names)
    answer_with_faults(app)

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/api/setup")
    def setup() -> Setup:
        """What the server takes, and where it sends the text."""
        return Setup(
            languages=agents.languages,
            outside_hosts=agents.outside_hosts,
            suffixes=list(SUFFIXES),
            max_file_bytes=MAX_FILE_BYTES,
        )

    shelf = Shelf()
    app.include_router(text_routes(agents, shelf), prefix="/api")
    app.include_router(document_routes(agents, shelf), prefix="/api/documents")
    # Windows' registry may call scripts plain text, and browsers would then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
