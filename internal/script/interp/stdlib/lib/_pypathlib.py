"""Paths on the disk that the module os describes."""

from __future__ import annotations

import _native
import _pyos

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

__name__ = "pathlib"


def matches(name: str, pattern: str) -> bool:
    """Compares a name with a pattern that may have * and ? in it."""
    if not pattern:
        return not name
    if pattern[0] == "*":
        return any(matches(name[i:], pattern[1:]) for i in range(len(name) + 1))
    return bool(name) and pattern[0] in ("?", name[0]) and matches(name[1:], pattern[1:])


class Path(_pyos.PathLike):
    def __new__(cls, *segments: Any) -> Any:
        return object.__new__(PosixPath if cls is Path else cls)

    def __init__(self, *segments: Any) -> None:
        for segment in segments:
            if not isinstance(segment, str) and not hasattr(segment, "__fspath__"):
                expected = "argument should be a str or an os.PathLike object where __fspath__ returns a str"
                raise TypeError(f"{expected}, not {type(segment).__name__!r}")
        text = _pyos.join("", *segments)
        self._text = _pyos.root_of(text) + "/".join([part for part in text.split("/") if part not in ("", ".")])

    @classmethod
    def cwd(cls) -> Path:
        return cls(_pyos.getcwd())

    @classmethod
    def home(cls) -> NoReturn:
        _native.refuse("Path.home", 'A script has only its own folder. To keep data, use storage, as in storage["best"] = 10.')

    def __str__(self) -> str:
        return self._text or "."

    __fspath__ = as_posix = __str__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Path) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __lt__(self, other: object) -> bool:
        return self.parts < other.parts if isinstance(other, Path) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self.parts <= other.parts if isinstance(other, Path) else NotImplemented

    def joinpath(self, *segments: Any) -> Path:
        return type(self)(self, *segments)

    def __truediv__(self, other: Any) -> Path:
        return self.joinpath(other) if isinstance(other, (str, Path)) else NotImplemented

    def __rtruediv__(self, other: Any) -> Path:
        return type(self)(other, self) if isinstance(other, str) else NotImplemented

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(filter(None, [_pyos.root_of(self._text), *self._text.split("/")]))

    @property
    def parent(self) -> Path:
        return type(self)(_pyos.dirname(self._text))

    @property
    def parents(self) -> tuple[Path, ...]:
        return (self.parent, *self.parent.parents) if self.name else ()

    @property
    def name(self) -> str:
        return _pyos.basename(self._text)

    @property
    def suffix(self) -> str:
        stem, dot, ending = self.name.rpartition(".")
        return dot + ending if stem and ending else ""

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Path:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        if name in ("", ".") or "/" in name:
            raise ValueError(f"Invalid name {name!r}")
        return self.parent / name

    def with_suffix(self, suffix: str) -> Path:
        if "/" in suffix or suffix == "." or suffix[:1] not in ".":
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def relative_to(self, other: Any, /) -> Path:
        start = Path(other)
        if start != self and start not in self.parents:
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(start)!r}")
        return type(self)(*self.parts[len(start.parts) :])

    def absolute(self) -> Path:
        return self.cwd() / self

    def resolve(self) -> Path:
        return type(self)(_pyos.abspath(self))

    is_absolute, exists, is_file, is_dir = _pyos.isabs, _pyos.exists, _pyos.isfile, _pyos.isdir
    rename, replace, rmdir = _pyos.rename, _pyos.rename, _pyos.rmdir

    def iterdir(self) -> Iterator[Path]:
        for name in _pyos.listdir(self):
            yield self / name

    def glob(self, pattern: str) -> Iterator[Path]:
        if "[" in pattern:
            _native.refuse("brackets in a pattern of Path.glob", "Use * or ?, and test the names yourself.")
        first, _, rest = pattern.partition("/")
        if first == "**":
            found = [type(self)(folder) for folder, _, _ in _pyos.walk(self)]
        elif "*" in first or "?" in first:
            names = _native.list_folder(str(self), first) if self.is_dir() else []
            found = [self / name for name in names if matches(name, first)]
        else:
            found = [self / first] if (self / first).exists() else []
        for path in found:
            yield from path.glob(rest) if rest else [path]

    def rglob(self, pattern: str) -> Iterator[Path]:
        return self.glob("**/" + pattern)

    def open(self, *args: Any, **keywords: Any) -> Any:
        return open(self, *args, **keywords)

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        return open(self, encoding=encoding, errors=errors).read()

    def read_bytes(self) -> bytes:
        return open(self, "rb").read()

    def write_text(self, *args: Any, **keywords: Any) -> NoReturn:
        _native.deny_write(str(self))

    write_bytes = touch = write_text

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        _pyos.makedirs(self, mode, exist_ok)

    def unlink(self, missing_ok: bool = False) -> None:
        if self.exists() or not missing_ok:
            _pyos.remove(self)

    def __getattr__(self, name: str) -> NoReturn:
        lacking = """anchor as_uri chmod drive expanduser group hardlink_to is_block_device is_char_device is_fifo is_junction
            is_mount is_relative_to is_reserved is_socket is_symlink lchmod lstat match owner readlink root samefile stat
            suffixes symlink_to walk with_segments with_stem"""
        _native.missing(self, name, lacking)


class PosixPath(Path):
    pass
