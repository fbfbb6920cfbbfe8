"""A scripted chat server on loopback, which speaks OpenAI's protocol and Anthropic's."""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

APPROVAL = '{"same_meaning": true, "problems": []}'

_KINDS = {
    "verify": '"same_meaning"',
    "choose": '"best"',
    "refine": "<attempt",
    "translate_out": "You translate from",
    "translate_back": "Translate this",
    "few_shot": "<example",
}


@dataclass
class Seen:
    """A request, as the script gets it."""

    body: dict
    headers: dict
    number: int
    time: float

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        contents = [self.body.get("system", ""), *(message["content"] for message in self.body["messages"])]
        return "\n".join(
            content if isinstance(content, str) else "".join(part["text"] for part in content)
            for content in contents
        )

    @property
    def kind(self):
        return next((kind for kind, mark in _KINDS.items() if mark in self.prompt), "zero_shot")

    def all_tagged(self, tag):
        return [
            text for _, text in re.findall(rf"<({tag}(?:-[0-9a-f]{{8}})?)>\n(.*?)\n</\1>", self.prompt, re.S)
        ]

    def tagged(self, tag):
        return self.all_tagged(tag)[0]


@dataclass
class Reply:
    text: str | None = ""
    status: int = 200
    finish_reason: str = "stop"
    refusal: str | None = None
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    raw: bytes | None = None
    hang_up: bool = False


class ChatServer(ThreadingHTTPServer):
    """`script` gets each request, and returns a Reply or just its text."""

    request_queue_size = 256
    block_on_close = False

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = []
        self.connections = 0
        self.in_flight = 0
        self.most_in_flight = 0
        self.lock = threading.Lock()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def options(self, name="scripted"):
        """For the command line."""
        return ["--model", f"openai/{name}", "--api-base", self.url]

    def of_kind(self, kind):
        return [request for request in self.requests if request.kind == kind]

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        with suppress(ConnectionError):
            raise

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server = self.server
        raw = self.rfile.read(int(self.headers["content-length"]))
        if len(raw) < int(self.headers["content-length"]):
            raise ConnectionError
        headers = {name.lower(): value for name, value in self.headers.items()}
        with server.lock:
            request = Seen(json.loads(raw), headers, len(server.requests), time.monotonic())
            server.requests.append(request)
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        reply = server.script(request)
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        time.sleep(reply.delay)
        with server.lock:
            server.in_flight -= 1
        if reply.hang_up:
            self.close_connection = True
            return
        data = reply.raw or json.dumps(self._body(request, reply)).encode()
        self.send_response(reply.status)
        for name, value in {"content-type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def _body(self, request, reply):
        if reply.status != 200:
            return {"error": {"type": "error", "message": reply.text}}
        if self.path.endswith("/messages"):
            return {
                "id": "scripted",
                "type": "message",
                "role": "assistant",
                "model": request.model,
                "content": [{"type": "text", "text": reply.text or ""}],
                "stop_reason": {"length": "max_tokens"}.get(reply.finish_reason, "end_turn"),
                "usage": {"input_tokens": 100, "output_tokens": 20},
            }
        message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
        return {
            "id": "scripted",
            "object": "chat.completion",
            "created": 0,
            "model": request.model,
            "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        }

    def log_message(self, *arguments):
        pass
