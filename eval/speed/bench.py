"""The texts, files and servers that the timed work needs."""

import json
import random
from contextlib import ExitStack
from functools import cache
from itertools import count, islice

import docx
import httpx

from eval.data import asset, lines
from tests.support.chat_server import ChatServer, Reply
from tests.web.serving import serving

LATENCY = 0.5


class Bench:
    def __init__(self, data, folder):
        self._folder, self._names, self._stack = folder, count(), ExitStack()
        self.rows = {"sv": _news(data), "en": _rows([source for source, _ in asset(data)])}
        self.chat = self._stack.enter_context(
            ChatServer(lambda request: Reply(_easier(request.tagged("text")), delay=LATENCY))
        )
        self._client = self._stack.enter_context(httpx.Client(timeout=600))
        self._site = cache(lambda with_llm: self._stack.enter_context(self._serve(with_llm)))

    def close(self):
        self._stack.close()

    def take(self, size, lang="sv"):
        return list(islice(self.rows[lang], size))

    def path(self, suffix):
        return self._folder / f"{next(self._names)}{suffix}"

    def file(self, rows):
        path = self.path(".jsonl")
        path.write_text("".join(json.dumps(row | {"text": row["source"]}) + "\n" for row in rows), "utf-8")
        return path

    def word_file(self, rows):
        document = docx.Document()
        for row in rows:
            document.add_paragraph(row["source"])
        document.save(path := self.path(".docx"))
        return path

    def _serve(self, with_llm):
        return serving(self.chat, ensemble={"samples": 1}, meaning={}) if with_llm else serving()

    def post(self, route, with_llm=False, **request):
        response = self._client.post(f"{self._site(with_llm).rstrip('/')}/api/{route}", **request)
        return response.raise_for_status()

    def post_document(self, rows, name="text.txt", with_llm=False, lang="sv"):
        text = "\n\n".join(sources(rows)).encode()
        content = self.word_file(rows).read_bytes() if name.endswith(".docx") else text
        opened = self.post(f"documents/open?name={name}", with_llm, content=content).json()
        body = {"document": opened["id"], "paragraphs": list(range(len(opened["paragraphs"])))}
        self.post("documents/simplify", with_llm, json=body | {"target": "A2", "lang": lang})


def sources(rows):
    return [row["source"] for row in rows]


def _easier(text):
    """Some rewrite, to have something to score."""
    return f"{text.replace(', ', '. ', 1).replace(' samt ', ' och ')} Så är det."


def _rows(sentences):
    """Endless. When the sentences run out they come again with a year, which makes them new."""
    random.Random(0).shuffle(sentences)
    for year in count(2000):
        for sentence in sentences:
            source = sentence if year == 2000 else f"{sentence[:-1]} {year}."
            yield {"source": source, "output": _easier(source), "references": [sentence]}


def _news(data):
    news = lines(data / "sv" / "news.txt")[1000:]
    return _rows([line for line in news if line.endswith(".") and len(line.split()) >= 10])
