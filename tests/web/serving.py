"""A real server on loopback, and texts for a scripted model to answer with."""

from contextlib import contextmanager
from threading import Thread

from cefr_simp.graphs.profile import load_profile
from cefr_simp.languages import get_language
from cefr_simp.web.agents import Agents
from cefr_simp.web.app import create_app
from cefr_simp.web.server import address_of, listen, server_for
from tests.support.chat_server import APPROVAL

HARD = "Ansökan om ekonomiskt bistånd ska inlämnas till kommunen senast den 15 maj."
EASY = "Du ska lämna din ansökan om ekonomisk hjälp till kommunen senast den 15 maj."
WRONG = EASY.replace("15", "25")
SIMPLE = "Jag bor här."


@contextmanager
def serving(chat=None, *, host="127.0.0.1", names=(), judge="none", **settings):
    """With `chat`, the scripted model writes two drafts. Only plain errors fail the gate."""
    if chat:
        drafts = {"offline": [], "strategies": ["zero_shot"], "ensemble": {"samples": 2}, "cache": False}
        lenient = {"meaning": {"threshold": 0.45}}
        profile = load_profile(
            "ensemble", ["openai/scripted"], chat.url, None, judge, drafts | lenient | settings
        )
    else:
        profile = load_profile(overrides=settings)
    server = server_for(create_app(Agents(profile, get_language("sv")), host, names))
    with listen("127.0.0.1", 0) as listener:
        thread = Thread(target=server.run, args=([listener],))
        url = address_of(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def one_right_one_wrong(request):
    return APPROVAL if request.kind == "verify" else (EASY, WRONG)[request.number % 2]
