"""Real servers and commands, as processes of their own."""

import os
import socket
import subprocess
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil


def program(name):
    return str(Path(sysconfig.get_path("scripts")) / name)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


@contextmanager
def serving(command, health_url, folder, **environment):
    log = folder / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | environment, stdout=output, stderr=output
        )

    def is_up():
        assert process.poll() is None, log.read_text(encoding="utf-8")
        try:
            return httpx.get(health_url).is_success
        except httpx.TransportError:
            return False

    try:
        wait_until(is_up)
        yield
    finally:
        if process.poll() is None:
            for each in (*psutil.Process(process.pid).children(recursive=True), process):
                each.kill()
        process.wait()
