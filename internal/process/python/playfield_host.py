"""What each of Playfield's Python processes needs: its channel, its seeds and its tracebacks."""

from __future__ import annotations

import importlib.abc
import importlib.machinery
import json
import os
import random
import sys
import traceback
from collections.abc import Sequence
from types import ModuleType
from typing import Any


class Channel:
    """Lines of JSON to and from Playfield.

    It takes over standard input and output, so that all the user's code prints,
    even from C, goes to standard error, and input() meets the end of a file.
    """

    def __init__(self) -> None:
        self._in = os.fdopen(os.dup(0), "rb")
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        sys.stdout = sys.stderr
        self._encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
        self.send("listening")  # until now, what Playfield sent could be lost in sys.stdin's buffer

    def receive(self) -> Any:
        """Returns the next message, or None at the end of the input."""
        line = self._in.readline()
        return json.loads(line) if line else None

    def send(self, message: object) -> None:
        self._out.write(self._encode(message).encode() + b"\n")
        self._out.flush()


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    raise TypeError(f"a value of type {type(value).__name__} cannot be sent to Playfield")


def describe(error: BaseException) -> str:
    """Returns a traceback without Playfield's own frames."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(("<playfield>", "<frozen"))]
    notes = getattr(error, "__notes__", []) if sys.version_info < (3, 11) else []  # later ones format these themselves
    return "".join([*report.format(), *(f"{note}\n" for note in notes)]).strip()


def seed(number: int) -> None:
    """Seeds random and NumPy, and the generators that they make when given no seed."""
    source = random.Random(number ^ 0x5EED)
    reseed = random.Random.seed

    def seed_or_draw(self: random.Random, a: Any = None, version: int = 2) -> None:
        reseed(self, source.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_or_draw  # type: ignore[method-assign]
    random.seed = random._inst.seed
    random.seed(number)

    def seed_numpy(module: Any) -> None:
        module.seed(number % 2**32)
        # NumPy takes all its entropy from this name.
        sys.modules["numpy.random.bit_generator"].randbits = source.getrandbits  # type: ignore[attr-defined]

    if "numpy.random" in sys.modules:
        seed_numpy(sys.modules["numpy.random"])
    else:
        sys.meta_path.insert(0, _AfterImport("numpy.random", seed_numpy))


class _AfterImport(importlib.abc.MetaPathFinder):
    """Acts on a module when it is first imported, so that a program which never uses it need not load it."""

    def __init__(self, name: str, action: Any) -> None:
        self._name, self._action = name, action

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(fullname, path) if fullname == self._name else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_act(module: ModuleType) -> None:
                load(module)
                self._action(module)

            spec.loader.exec_module = load_and_act  # type: ignore[method-assign]
        return spec
