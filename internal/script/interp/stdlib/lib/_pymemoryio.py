"""Files that are held in memory."""

from __future__ import annotations

from _pyio import SEEK_CUR, SEEK_END, SEEK_SET, IOBase, limit

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "_io"


class MemoryFile(IOBase):
    _padding: Any

    def __init__(self, content: Any) -> None:
        self._pieces = [content]  # writing at the end adds one, and anything else joins them
        self._size = len(content)

    def getvalue(self) -> Any:
        self._check_open()
        if len(self._pieces) > 1:
            self._pieces = [self._padding[:0].join(self._pieces)]
        return self._pieces[0]

    def _line_end(self, content: Any) -> int:
        return int(content.find(b"\n", self._position)) + 1

    def _read(self, size: int, line: bool) -> Any:
        content = self.getvalue()
        end = (self._line_end(content) if line else 0) or self._size
        data = content[self._position : end if size < 0 else min(end, self._position + size)]
        self._position += len(data)
        return data

    def _store(self, data: Any) -> None:
        self._check_open()
        start, end = self._position, self._position + len(data)
        if not data:
            return
        if start >= self._size:
            self._pieces.append(self._padding * (start - self._size) + data)
        else:
            content = self.getvalue()
            self._pieces = [content[:start], data, content[end:]]
        self._position, self._size = end, max(end, self._size)

    def truncate(self, size: int | None = None, /) -> int:
        size = self._position if size is None else limit(size)
        if size < 0:
            raise ValueError(f"{'N' if isinstance(self, StringIO) else 'n'}egative size value {size}")
        MemoryFile.__init__(self, self.getvalue()[:size])
        return size

    def writable(self) -> bool:
        return self.readable()

    def __copy__(self) -> Any:
        made = object.__new__(type(self))
        vars(made).update(vars(self), _pieces=[self.getvalue()])
        return made


class BytesIO(MemoryFile):
    _padding = b"\0"

    def __init__(self, initial_bytes: bytes | None = None) -> None:
        super().__init__(b"")
        self.write(b"" if initial_bytes is None else initial_bytes)
        self._position = 0

    def write(self, data: Any, /) -> int:
        if not isinstance(data, (bytes, bytearray)):
            raise TypeError(f"a bytes-like object is required, not {type(data).__name__!r}")
        self._store(bytes(data))
        return len(data)

    def seek(self, offset: int, whence: int = SEEK_SET, /) -> int:
        self._check_open()
        if whence not in (SEEK_SET, SEEK_CUR, SEEK_END):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if offset < 0 and whence == SEEK_SET:
            raise ValueError(f"negative seek value {offset}")
        self._position = max((0, self._position, self._size)[whence] + _native.index(offset), 0)
        return self._position


class StringIO(MemoryFile):
    _padding = "\0"
    _closed_message = "I/O operation on closed file"

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline not in (None, "", "\n", "\r", "\r\n"):
            raise ValueError(f"illegal newline value: {newline!r}")
        if initial_value is not None and not isinstance(initial_value, str):
            raise TypeError(f"initial_value must be str or None, not {type(initial_value).__name__}")
        super().__init__("")
        self._newline = newline
        self.write(initial_value or "")
        self._position = 0

    def _line_end(self, content: str) -> int:
        if self._newline != "":
            ending = self._newline or "\n"
            found = content.find(ending, self._position)
            return 0 if found < 0 else found + len(ending)
        end = content.find("\n", self._position) + 1
        earlier = content.find("\r", self._position, end or self._size) + 1
        return earlier if earlier and earlier != end - 1 else end

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got {type(text).__name__!r}")
        if self._newline is None:
            self._store(text.replace("\r\n", "\n").replace("\r", "\n"))
        else:
            self._store(text.replace("\n", self._newline or "\n"))
        return len(text)

    def seek(self, offset: int, whence: int = SEEK_SET, /) -> int:
        self._check_open()
        if whence not in (SEEK_SET, SEEK_CUR, SEEK_END):
            raise ValueError(f"Invalid whence ({whence}, should be 0, 1 or 2)")
        if whence != SEEK_SET and offset != 0:
            raise OSError("Can't do nonzero cur-relative seeks")
        if offset < 0:
            raise ValueError(f"Negative seek position {offset}")
        self._position = (_native.index(offset), self._position, self._size)[whence]
        return self._position
