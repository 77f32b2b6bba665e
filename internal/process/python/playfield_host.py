"""What each of Playfield's Python processes needs: its channel, its seeds, its tracebacks and plain data."""

from __future__ import annotations

import enum
import importlib.abc
import importlib.machinery
import json
import math
import os
import random
import re
import sys
import traceback
from collections.abc import Sequence
from types import ModuleType
from typing import Any

MAX_PLAIN_LENGTH = 1 << 16
MAX_PLAIN_DEPTH = 32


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


def dump_plain(value: Any) -> str:
    """Returns data as text for load_plain. It raises TypeError or ValueError for what is not plain data.

    The text is JSON, in which an object of one key tags each type that JSON lacks.
    """

    def tag(item: Any, depth: int) -> Any:
        if depth > MAX_PLAIN_DEPTH:
            raise ValueError("it is nested too deeply, or contains itself")
        if isinstance(item, enum.Enum):
            return {"enum": [type(item).__module__, type(item).__name__, item.name, tag(item.value, depth + 1)]}
        numpy: Any = sys.modules.get("numpy")
        if numpy and isinstance(item, (numpy.ndarray, numpy.number, numpy.bool_)):
            if item.dtype.kind in "biufU":
                return {
                    "array" if isinstance(item, numpy.ndarray) else "scalar": [item.dtype.str, item.shape, item.tobytes().hex()]
                }
            if item.dtype.kind == "O":
                return {"objects": tag(item.tolist(), depth + 1)}
        if item is None or isinstance(item, (str, int, float)):
            return item
        if isinstance(item, bytes):
            return {"bytes": item.hex()}
        if isinstance(item, dict):
            return {"dict": [[tag(key, depth + 1), tag(part, depth + 1)] for key, part in item.items()]}
        for kind in (list, tuple, set, frozenset):
            if isinstance(item, kind):
                parts = [tag(part, depth + 1) for part in item]
                return parts if kind is list else {kind.__name__: parts}
        raise TypeError(f"a value of type {type(item).__name__} is not plain data")

    return json.dumps(tag(value, 0))


def load_plain(text: str) -> Any:
    """Returns the data in a text from dump_plain. The text is not trusted: it can name no code to run or import."""
    if len(text) > MAX_PLAIN_LENGTH:
        raise ValueError(f"it takes more than {MAX_PLAIN_LENGTH // 1024} KB")
    return _untag(json.loads(text), 0)


def _untag(item: Any, depth: int) -> Any:
    if depth > 2 * MAX_PLAIN_DEPTH:
        raise ValueError("it is nested too deeply")
    if isinstance(item, list):
        return [_untag(part, depth + 1) for part in item]
    if isinstance(item, float) and math.isnan(item):  # it would spread through a game, and fail some frames later
        raise ValueError("a number in it is NaN")
    if not isinstance(item, dict):
        return item
    ((kind, content),) = item.items()
    if kind == "enum":
        module, class_name, name, value = content
        cls = vars(sys.modules[module]).get(class_name) if module in sys.modules else None
        members: Any = cls.__members__ if isinstance(cls, enum.EnumMeta) else {}
        return members[name] if name in members else _untag(value, depth + 1)
    if kind in ("array", "scalar"):
        array = _array(*content)
        return array if kind == "array" else array[()]
    if kind == "objects":
        return importlib.import_module("numpy").array(_untag(content, depth + 1), object)
    if kind == "bytes":
        return bytes.fromhex(content)
    return {"dict": dict, "tuple": tuple, "set": set, "frozenset": frozenset}[kind](_untag(content, depth + 1))


def _array(dtype: str, shape: list[int], data: str) -> Any:
    if not re.fullmatch(r"[<>|][biufU][0-9]{1,4}", dtype) or math.prod(max(size, 1) for size in shape) > MAX_PLAIN_LENGTH:
        raise ValueError("it has an array of an unusable type or shape")
    numpy = importlib.import_module("numpy")
    array = numpy.frombuffer(bytearray.fromhex(data), dtype).reshape(shape)
    if array.dtype.kind == "f" and numpy.isnan(array).any():
        raise ValueError("a number in it is NaN")
    return array


def stop_before_writing(marker: str) -> None:
    """Makes the process create the folder marker and exit, instead of changing any file through Python."""
    writing = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
    changes = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "os.link", "os.symlink", "sqlite3.connect"}

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            writes = args[2] & writing and not isinstance(args[0], int) and args[0] != os.devnull
        elif event == "os.mkdir":
            writes = args[0] != marker and not os.path.exists(args[0])
        else:
            writes = event in changes
        if writes:
            try:
                os.mkdir(marker)
            finally:  # another process may have made it
                os._exit(1)

    sys.addaudithook(audit)


def describe(error: BaseException) -> str:
    """Returns a traceback without Playfield's own frames."""

    def users(stack: traceback.StackSummary) -> list[traceback.FrameSummary]:
        return [frame for frame in stack if not frame.filename.startswith(("<playfield>", "<frozen"))]

    try:
        report = traceback.TracebackException.from_exception(error)
    except (OSError, TypeError, ValueError):
        # For a hint, Python 3.15 lists a missing module's package. That fails on the packages that a host makes.
        lines = "".join(traceback.format_list(users(traceback.extract_tb(error.__traceback__))))
        return f"Traceback (most recent call last):\n{lines}{type(error).__name__}: {error}"
    report.stack[:] = users(report.stack)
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
