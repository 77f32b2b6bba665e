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
        self._spinner = _Spinner()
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
        self.send(json.dumps(request).encode() + b"\n")
        return self.receive(error_type)

    def send(self, line: bytes) -> None:
        """Sends a line, which the program works on until `receive`."""
        try:
            if self._awaiting_answer:
                self._resync()
            self._awaiting_answer = True
            while line:
                line = line[self._pipes[0].write(line) :]
        except (OSError, ValueError, EOFError) as error:
            raise self._exit_error() from error

    def receive(self, error_type: type[Exception] = PlayfieldError, spin: bool = False) -> Any:
        """Returns the answer to the last line, unless it has been received. With spin, it polls before the blocking read."""
        if not self._awaiting_answer:
            return None
        try:
            if spin:
                self._spinner.wait(self._pipes[1])
            answer = self._read(self._pipes[1])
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


class _Spinner:
    """Polls for an answer, since waking a sleeping core takes about a quarter of a step.

    It rests if another thread needs this core, which may well be the program's: spinning would take half of its time.
    """

    LIMIT = 0.002  # seconds
    GAP = 0.0001  # between two polls, a sign that another thread has run
    REST = 64  # answers, after a gap in two spins in a row

    def __init__(self) -> None:
        self._gaps = 0
        self._rest = 0

    def wait(self, answers: IO[bytes]) -> None:
        if self._rest:
            self._rest -= 1
        elif sys.platform == "linux":
            poll = select.poll()
            poll.register(answers, select.POLLIN)
            began = now = time.perf_counter()
            while not poll.poll(0) and now - began < self.LIMIT:
                os.sched_yield()
                before, now = now, time.perf_counter()
                if now - before > self.GAP:
                    self._gaps += 1
                    self._rest = self.REST if self._gaps >= 2 else 0
                    return
            self._gaps = 0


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
