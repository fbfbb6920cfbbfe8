import json
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from cefr_simp.batch.journal import open_journal
from cefr_simp.llm.cache import request_cache_path
from tests.support.chat_server import Reply
from tests.support.processes import program, wait_until
from tests.support.scripts import matching_rewrite, numbered_rows, one_call_profile, read_jsonl, row_number
from tests.support.texts import SOURCE, numbered


class Job:
    """A batch with the request cache off, so that only the journal can save calls."""

    def __init__(self, folder, server, rows):
        self.server = server
        self.input = numbered_rows(folder / "in.jsonl", rows)
        self.output = folder / "out.jsonl"
        self.ids = [f"r{number}" for number in range(rows)]
        profile = one_call_profile(folder, server.url, model="attempts = 1")
        self.arguments = ["simplify", "-i", self.input, "-o", self.output, "--agent", profile, "--no-cache"]

    def column(self, name):
        return [row[name] for row in read_jsonl(self.output)]


@pytest.fixture
def job(tmp_path, chat_server):
    return lambda rows, script=None: Job(tmp_path, chat_server(script or matching_rewrite()), rows)


def test_a_slow_row_stalls_no_other_and_order_holds(cli, job):
    answer, last_row_asked = matching_rewrite(), threading.Event()

    def script(request):
        if row_number(request) == 79:
            last_row_asked.set()
        stalled = row_number(request) == 0 and not last_row_asked.wait(120)
        return Reply("stalled", status=400) if stalled else answer(request)

    batch = job(80, script)
    ran = cli(*batch.arguments, "--concurrency", "2")

    assert ran.code == 0
    assert batch.column("id") == batch.ids
    assert "80 rows: " in ran.err


@pytest.mark.parametrize(
    "stop",
    [subprocess.Popen.kill, lambda process: process.send_signal(signal.SIGINT)],
    ids=["kill", "ctrl-c"],
)
def test_a_stopped_run_carries_on_and_pays_only_for_calls_in_flight(cli, job, stop):
    answer, stopped = matching_rewrite(), threading.Event()

    def script(request):
        if row_number(request) in (6, 7):
            stopped.wait(240)
        return answer(request)

    batch = job(12, script)
    arguments = [str(each) for each in batch.arguments if each != "--no-cache"]
    with subprocess.Popen([program("cefr-simp"), *arguments], stderr=subprocess.PIPE) as process:
        wait_until(lambda: batch.output.exists() and batch.output.read_bytes().count(b"\n") == 6)
        wait_until(lambda: cached_replies() == 10)
        assert "Another run" in cli(*arguments).err
        stop(process)
        assert b"Traceback" not in process.communicate()[1]
    stopped.set()
    assert batch.column("id") == batch.ids[:6]

    assert cli(*arguments).code == 0
    assert batch.column("id") == batch.ids
    assert sorted(map(row_number, batch.server.requests[12:])) == [6, 7]


def cached_replies():
    with closing(sqlite3.connect(request_cache_path())) as cache:
        return cache.execute("SELECT count(*) FROM entries").fetchone()[0]


def test_a_line_torn_by_a_crash_is_mended(cli, job):
    batch = job(3)
    cli(*batch.arguments)
    whole = batch.output.read_bytes()
    batch.output.write_bytes(whole[:-40])

    assert cli(*batch.arguments).code == 0
    assert (batch.output.read_bytes(), len(batch.server.requests)) == (whole, 3)


def test_a_failed_row_is_marked_counted_and_alone_retried(cli, job):
    answer, failing = matching_rewrite(), {1}
    batch = job(
        3, lambda request: Reply("boom", status=500) if row_number(request) in failing else answer(request)
    )

    ran = cli(*batch.arguments)
    assert ran.code == 1
    assert [status == "failed" for status in batch.column("status")] == [False, True, False]
    assert "1 failed" in ran.err

    failing.clear()
    assert cli(*batch.arguments).code == 0
    assert [row_number(request) for request in batch.server.requests[3:]] == [1]


def test_only_changed_rows_are_done_again(cli, job):
    batch = job(3)
    cli(*batch.arguments)
    batch.input.write_text(batch.input.read_text(encoding="utf-8").replace("301", "350"), encoding="utf-8")

    assert cli(*batch.arguments).code == 0
    assert batch.column("source") == [numbered(SOURCE, number) for number in (0, 50, 2)]
    assert "350" in batch.column("output")[1]
    assert len(batch.server.requests) == 4


def test_changed_settings_need_force_and_reuse_nothing(cli, job):
    batch = job(2)
    cli(*batch.arguments)
    before = batch.output.read_bytes()

    assert cli(*batch.arguments, "--keep", "Anna").code == 2
    assert batch.output.read_bytes() == before
    assert cli(*batch.arguments, "--keep", "Anna", "--force").code == 0
    assert len(batch.server.requests) == 4


def test_a_change_of_pace_is_the_same_job(cli, job):
    batch = job(2)
    cli(*batch.arguments)
    assert "2 came from an earlier run" in cli(*batch.arguments, "--concurrency", "1").err


@pytest.mark.parametrize("addition", ["My notes\n", "My notes", '{"id": "mine"}'])
def test_an_output_that_someone_has_edited_is_not_overwritten(cli, job, addition):
    batch = job(1)
    cli(*batch.arguments)
    edited = batch.output.read_bytes() + addition.encode()
    batch.output.write_bytes(edited)

    ran = cli(*batch.arguments)
    assert (ran.code, batch.output.read_bytes()) == (2, edited)
    assert "--force" in ran.err


@pytest.mark.parametrize("name", ["in.jsonl", "notes.jsonl"])
def test_the_input_and_other_files_are_overwritten_only_by_force(cli, job, tmp_path, name):
    batch = job(2)
    (tmp_path / "notes.jsonl").write_text("Mina anteckningar\n", encoding="utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    assert cli(*batch.arguments, "-o", tmp_path / name).code == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert cli(*batch.arguments, "-o", tmp_path / name, "--force").code == 0
    assert [row["id"] for row in read_jsonl(tmp_path / name)] == batch.ids


def test_a_rerun_that_stops_leaves_the_earlier_output_whole(cli, job):
    answer, statuses = matching_rewrite(), [500, 401]
    batch = job(
        3, lambda request: answer(request) if row_number(request) else Reply("no", status=statuses.pop(0))
    )
    cli(*batch.arguments)
    before = batch.output.read_bytes()

    assert cli(*batch.arguments).code == 2
    assert batch.output.read_bytes() == before


@pytest.mark.parametrize("earlier_runs", [0, 1])
def test_a_second_run_cannot_write_the_same_output(cli, job, earlier_runs):
    batch = job(1)
    for _ in range(earlier_runs):
        cli(*batch.arguments)
    with open_journal(batch.output, "the first run", [], force=True):
        assert "Another run" in cli(*batch.arguments).err


def test_only_the_record_and_the_journal_are_left_beside_the_output(cli, job, tmp_path):
    cli(*job(1).arguments)
    left = {path.name for path in tmp_path.glob("*out.jsonl*")}
    assert left == {"out.jsonl", "out.jsonl.run.json", ".out.jsonl.journal"}


def test_the_run_records_its_settings_and_versions(cli, job, tmp_path):
    cli(*job(2).arguments)
    record = json.loads((tmp_path / "out.jsonl.run.json").read_text(encoding="utf-8"))

    assert (record["format"], record["complete"], record["cost"]["calls"]) == ("cefr-simp/run/1", True, 2)
    assert record["profile"]["models"][0]["spec"] == "openai/scripted"
    assert all(record["versions"][name] for name in ("classifier", "meaning_gate", "prompts", "langgraph"))
