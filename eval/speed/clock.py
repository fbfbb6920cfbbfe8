"""Takes times, and sets them side by side."""

import subprocess
import sys
import time

import psutil

CLI = [sys.executable, "-m", "cefr_simp"]


def timed(work, rows):
    started = time.perf_counter()
    work(rows)
    return time.perf_counter() - started


def cold(command):
    """Seconds and peak bytes."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(
        [str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode in (0, 1), command
    return time.perf_counter() - started, peak


def compared(ours, theirs):
    return f"{ours:.3g} s / {theirs:.3g} s = {theirs / ours:.1f}x"
