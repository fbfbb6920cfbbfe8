import json
import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT, SIZE = "c" * 40, 500_000_000


class StallingHub(BaseHTTPRequestHandler):
    """Has one model, whose weights never arrive."""

    def answer(self, size):
        self.send_response(200)
        for name, value in {"content-length": size, "etag": "e" * 40, "x-repo-commit": COMMIT}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_HEAD(self):
        self.answer(SIZE)

    def do_GET(self):
        if "/resolve/" in self.path:
            self.answer(SIZE)
            self.server.sending.set()
            self.rfile.read()
            return
        tree = [{"type": "file", "path": "model.safetensors", "size": SIZE, "oid": "e" * 40}]
        body = json.dumps(tree if "/tree/" in self.path else {"id": "slow/model", "sha": COMMIT}).encode()
        self.answer(len(body))
        self.wfile.write(body)


def test_a_program_is_told_a_downloads_size_and_can_interrupt_it(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as hub:
        hub.sending = threading.Event()
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        own = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            # Such numbers are set to mean "never".
            "HF_HUB_DOWNLOAD_TIMEOUT": "9999999999",
            "HF_HUB_ETAG_TIMEOUT": "9999999999",
            "HF_HUB_OFFLINE": "0",
        }
        code = "from cefr_simp.models.hub import snapshot; snapshot('slow/model')"
        process = subprocess.Popen([sys.executable, "-c", code], env=os.environ | own, stderr=subprocess.PIPE)
        try:
            assert hub.sending.wait(60)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=30)[1].decode()
        finally:
            process.kill()
            hub.shutdown()
    assert "Downloading slow/model from Hugging Face (500 MB, once)." in said
    assert not list(tmp_path.rglob("*.incomplete"))
