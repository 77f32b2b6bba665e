"""Smoke tests on other platforms. scripts/test builds the program for them, and installs what they need."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ["PLAYFIELD_BIN"]

os.environ["no_proxy"] = "127.0.0.1,localhost"
os.environ["SE_OFFLINE"] = "true"  # else Selenium would download a driver that it cannot find


def run(*command, **options):
    """Returns the output of a command that must succeed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=900, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def serve(*command, **options):
    """Runs one of Playfield's servers on loopback, and yields its address."""
    command += ("--no-open", "--addr", "127.0.0.1:0")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            url = server.stdout.readline().strip()
            assert url, "the server did not start"
            yield url
        finally:
            server.terminate()
