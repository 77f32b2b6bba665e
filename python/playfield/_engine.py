"""The playfield program as a child process, and the memory that it shares."""

from __future__ import annotations

import contextlib
import json
import mmap
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
import weakref
from typing import IO, Any

PROTOCOL = 1


class PlayfieldError(RuntimeError):
    """The program is missing or has died, or the game has failed."""


def find_program(chosen: str | os.PathLike[str] | None) -> str:
    """Returns the path of the chosen program, or else of PLAYFIELD_BIN, or else of playfield on PATH."""
    name = os.fspath(chosen or os.environ.get("PLAYFIELD_BIN") or "playfield")
    # Before Python 3.12, shutil.which adds no extension to a name that has a folder.
    names = [name + ".exe", name] if sys.platform == "win32" else [name]
    found = next(filter(None, map(shutil.which, [*names, *map(os.path.abspath, names)])), None)
    if not found:
        raise PlayfieldError(f"the program {name!r} was not found; put playfield on PATH, or set PLAYFIELD_BIN to its path")
    return os.path.abspath(found)


class Engine:
    """One `playfield gym` process. It exits when its standard input closes, and so whenever this process ends."""

    def __init__(self, program: str, request: dict[str, Any]) -> None:
        self._awaiting_answer = False
        # The child gets its own process group, so that Ctrl-C reaches only Python.
        if sys.platform == "win32":
            name = f"playfield-{uuid.uuid4()}"
            self._start(program, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
            self.shape = self._open(request)
            self.memory = mmap.mmap(-1, self.shape["memory"]["size"], tagname=name)
        else:
            with _anonymous_file() as file:
                name = str(file.fileno())
                self._start(program, pass_fds=[file.fileno()], start_new_session=True)
                self.shape = self._open(request)
                file.truncate(self.shape["memory"]["size"])
                self.memory = mmap.mmap(file.fileno(), self.shape["memory"]["size"])
        self.call(type="map", memory=name)

    def _start(self, program: str, **options: Any) -> None:
        options["env"] = {**os.environ, "PLAYFIELD_GYM_PYTHON": sys.executable}  # for an opponent that is a Python file
        try:
            self.process = subprocess.Popen([program, "gym"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **options)
        except OSError as error:
            raise PlayfieldError(f"cannot start {program}: {error}") from error
        assert self.process.stdin and self.process.stdout
        self._pipes = self.process.stdin, self.process.stdout
        self.close = weakref.finalize(self, _stop, self.process, os.getpid())
        _engines.add(self)

    def _open(self, request: dict[str, Any]) -> Any:
        try:
            shape = self.call(ValueError, type="open", protocol=PROTOCOL, **request)
            if "agents" not in shape:
                raise PlayfieldError("the playfield program is older than this package; update it")
            return shape
        except BaseException:
            self.close()
            raise

    def call(self, error_type: type[Exception] = PlayfieldError, /, **request: Any) -> Any:
        """Sends a request, and returns its answer. An error in the answer is raised as error_type."""
        return self.exchange(json.dumps(request).encode() + b"\n", error_type)

    def exchange(self, line: bytes, error_type: type[Exception] = PlayfieldError, spin: bool = False) -> Any:
        """Sends a line, and returns its answer. With spin, it polls briefly before the blocking read."""
        requests, answers = self._pipes
        try:
            if self._awaiting_answer:
                self._resync()
            self._awaiting_answer = True
            while line:
                line = line[requests.write(line) :]
            if spin:
                _spin_until_readable(answers)
            answer = self._read(answers)
        except (OSError, ValueError, EOFError) as error:
            raise self._exit_error() from error
        if answer == b"\n":
            return None
        try:
            result = json.loads(answer)
        except ValueError:
            self.close()
            raise PlayfieldError(f"the program said {answer[:200]!r}, so it is not a Playfield that can train") from None
        if "error" in result:
            raise (ValueError if result.get("argument") else error_type)(result["error"])
        return result

    def _resync(self) -> None:
        """Recovers from an exchange that Ctrl-C interrupted, by skipping all output up to the echo of a unique token."""
        token = uuid.uuid4().hex.encode()
        self._pipes[0].write(b'\n{"type": "echo", "path": "%s"}\n' % token)
        self._read(self._pipes[1], token + b'"\n')

    def _read(self, answers: IO[bytes], end: bytes = b"\n") -> bytes:
        answer = b""
        while not answer.endswith(end):
            more = answers.read(4096)
            if not more:
                raise EOFError
            answer += more
        self._awaiting_answer = False
        return answer

    @property
    def closed(self) -> bool:
        return self._pipes[0].closed

    def _exit_error(self) -> PlayfieldError:
        if self.closed:
            return PlayfieldError("this environment is closed, or belongs to the process that this one was forked from")
        self.close()
        return PlayfieldError(f"the program has ended with status {self.process.returncode}; make the environment again")


def _spin_until_readable(answers: IO[bytes]) -> None:
    """Polls for an answer for up to 2 ms, since waking a sleeping core takes about a quarter of a step."""
    if sys.platform == "linux":
        poll = select.poll()
        deadline = time.perf_counter() + 0.002
        poll.register(answers, select.POLLIN)
        while not poll.poll(0) and time.perf_counter() < deadline:
            os.sched_yield()


def _anonymous_file() -> IO[bytes]:
    if sys.platform == "linux" and hasattr(os, "memfd_create"):  # a container's /dev/shm is often too small
        return os.fdopen(os.memfd_create("playfield"), "r+b")
    return tempfile.TemporaryFile()


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    for pipe in (process.stdin, process.stdout):
        if pipe:
            with contextlib.suppress(OSError):
                pipe.close()
    if os.getpid() != owner:
        return
    try:
        process.wait(2)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _close_after_fork() -> None:
    """Closes the inherited pipes, so that a forked process neither uses its parent's engines nor keeps them alive."""
    for engine in list(_engines):
        engine.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_after_fork)
