"""Files that are open for reading. Each holds a name and a position, and never the content."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

__name__ = "_io"

SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2


class UnsupportedOperation(OSError, ValueError):
    __module__ = "io"


def fspath(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    if not hasattr(type(path), "__fspath__"):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return path.__fspath__()


def limit(size: Any) -> int:
    if size is not None and not hasattr(size, "__index__"):
        raise TypeError(f"argument should be integer or None, not {type(size).__name__!r}")
    return -1 if size is None else _native.index(size)


class IOBase:
    closed = False
    _position = 0
    _closed_message = "I/O operation on closed file."

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError(self._closed_message)

    def _read(self, size: int, line: bool) -> Any:
        raise UnsupportedOperation("read")

    def read(self, size: int | None = -1, /) -> Any:
        self._check_open()
        return self._read(limit(size), False)

    def readline(self, size: int | None = -1, /) -> Any:
        self._check_open()
        return self._read(limit(size), True)

    def readlines(self, hint: int | None = -1, /) -> list[Any]:
        most, total, lines = limit(hint), 0, []
        for line in self:
            lines.append(line)
            total += len(line)
            if 0 < most < total:
                break
        return lines

    def write(self, data: Any, /) -> int:
        self._check_open()
        raise UnsupportedOperation("not writable")

    def writelines(self, lines: Iterable[Any], /) -> None:
        for line in lines:
            self.write(line)

    def tell(self) -> int:
        self._check_open()
        return self._position

    def close(self) -> None:
        self.closed = True

    def flush(self) -> None:
        self._check_open()

    def readable(self) -> bool:
        self._check_open()
        return True

    def writable(self) -> bool:
        return not self.readable()

    seekable, isatty = readable, writable

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    __iter__ = __enter__

    def __next__(self) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def __getattr__(self, name: str) -> NoReturn:
        lacking = "buffer detach fileno getbuffer line_buffering newlines peek raw read1 readinto reconfigure truncate"
        _native.missing(self, name, lacking)


class OpenFile(IOBase):
    name: str

    def __new__(cls, *args: Any, **keywords: Any) -> Any:
        _native.refuse(f"calling {cls.__name__}", "Use open.")

    def __copy__(self, memo: Any = None) -> NoReturn:
        raise TypeError(f"cannot pickle {type(self).__name__!r} instances")

    __deepcopy__ = __copy__


class BufferedReader(OpenFile):
    mode = "rb"
    _closed_message = "read of closed file"

    def _read(self, size: int, line: bool) -> bytes:
        data = _native.read_bytes(self.name, self._position, size, line)
        self._position += len(data)
        return data

    def write(self, data: Any, /) -> int:
        raise UnsupportedOperation("write")

    def seek(self, offset: int, whence: int = SEEK_SET, /) -> int:
        self._check_open()
        if whence not in (SEEK_SET, SEEK_CUR, SEEK_END):
            raise ValueError(f"whence value {whence} unsupported")
        position = (0, self._position, _native.file_size(self.name))[whence] + _native.index(offset)
        if position < 0:
            raise OSError(22, "Invalid argument")
        self._position = position
        return position

    def __repr__(self) -> str:
        return f"<_io.BufferedReader name={self.name!r}>"


class TextIOWrapper(OpenFile):
    mode: str
    encoding: str
    errors: str
    _newline: str | None

    def _read(self, size: int, line: bool) -> str:
        text, self._position = _native.read_text(self.name, self.encoding, self.errors, self._newline, self._position, size, line)
        return text

    def seek(self, cookie: int, whence: int = SEEK_SET, /) -> int:
        self._check_open()
        if whence not in (SEEK_SET, SEEK_CUR, SEEK_END):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence != SEEK_SET and cookie != 0:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == SEEK_CUR else 'end'}-relative seeks")
        if cookie < 0:
            raise ValueError(f"negative seek position {cookie}")
        self._position = (_native.index(cookie), self._position, _native.file_size(self.name))[whence]
        return self._position

    def __repr__(self) -> str:
        return f"<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding={self.encoding!r}>"


def check_mode(mode: Any, encoding: Any, errors: Any, newline: Any) -> None:
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    if mode.strip("rwxab+t") or len(set(mode)) < len(mode) or not set(mode) <= set("rwxab+t"):
        raise ValueError(f"invalid mode: {mode!r}")
    if "t" in mode and "b" in mode:
        raise ValueError("can't have text and binary mode at once")
    purposes = len(set(mode) & set("rwxa"))
    if purposes > 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    for name, value in ("an encoding", encoding), ("an errors", errors), ("a newline", newline):
        if value is not None and not isinstance(value, str):
            raise TypeError(f"open() argument {name.split()[1]!r} must be str or None, not {type(value).__name__}")
        if value is not None and "b" in mode:
            raise ValueError(f"binary mode doesn't take {name} argument")
    if purposes == 0:
        raise ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
    if newline not in (None, "", "\n", "\r", "\r\n"):
        raise ValueError(f"illegal newline value: {newline}")


def open_file(path: Any, mode: str, encoding: str | None, errors: str | None, newline: str | None) -> Any:
    if isinstance(path, (int, bytes)):
        _native.refuse("open with a number or bytes as the file", "Give the file's name as a string.")
    name = fspath(path)
    check_mode(mode, encoding, errors, newline)
    if "r" in mode:
        _native.file_size(name)  # raises if there is no such file
    if "r" not in mode or "+" in mode:
        _native.deny_write(name)
    file: Any = object.__new__(BufferedReader if "b" in mode else TextIOWrapper)
    file.name = name
    if "b" not in mode:
        file.mode, file.encoding, file.errors, file._newline = mode, encoding or "UTF-8", errors or "strict", newline
    return file
