"""The modules os and os.path, on a read-only POSIX disk that holds only the game's folder."""

from __future__ import annotations

from _pyio import fspath

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "os"

name, sep, altsep, extsep, pathsep, linesep, curdir, pardir = "posix", "/", None, ".", ":", "\n", ".", ".."
error = OSError
environ: dict[str, str] = {}


class PathLike:
    pass


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def getcwd() -> str:
    return _native.FOLDER


def chdir(path: Any) -> None:
    _native.list_folder(fspath(path), "")  # raises if there is no such folder
    if abspath(path) != getcwd():
        _native.refuse("os.chdir to another folder", 'Put the folder in the names of its files, as in "levels/1.txt".')


def listdir(path: Any = ".") -> list[str]:
    return _native.list_folder(fspath(path), "*")


def walk(top: Any, topdown: bool = True) -> Iterator[tuple[str, list[str], list[str]]]:
    if not isdir(top):
        return
    entries = listdir(top)
    folders = [entry for entry in entries if isdir(join(top, entry))]
    found = fspath(top), folders, [entry for entry in entries if entry not in folders]
    if topdown:
        yield found
    for folder in folders:
        yield from walk(join(top, folder), topdown)
    if not topdown:
        yield found


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    if not exists(name):
        _native.deny_write(fspath(name))
    if not (exist_ok and isdir(name)):
        _native.raise_exists(fspath(name))


def mkdir(path: Any, mode: int = 0o777) -> None:
    makedirs(path)


def remove(path: Any) -> None:
    if not isdir(path):
        getsize(path)  # raises if there is no such file
    _native.deny_write(fspath(path))


def rename(src: Any, dst: Any) -> None:
    remove(src)


unlink = rmdir = remove
replace = rename


def isfile(path: Any) -> bool:
    return _native.is_file(fspath(path))


def isdir(s: Any) -> bool:
    return _native.is_folder(fspath(s))


def exists(path: Any) -> bool:
    return isfile(path) or isdir(path)


def islink(path: Any) -> bool:
    return False


def getsize(filename: Any) -> int:
    return _native.file_size(fspath(filename))


def text_of(path: Any) -> str:
    text = fspath(path)
    if not isinstance(text, str):
        _native.refuse("bytes as a path", "Give the path as a string.")
    return text


normcase = expanduser = text_of


def isabs(s: Any) -> bool:
    return text_of(s).startswith("/")


def join(a: Any, *parts: Any) -> str:
    path = text_of(a)
    for part in parts:
        if not isinstance(part, (str, bytes)) and not hasattr(part, "__fspath__"):
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {type(part).__name__!r}")
        if isabs(part):
            path = ""
        path += ("/" if path[-1:] not in "/" else "") + text_of(part)
    return path


def split(p: Any) -> tuple[str, str]:
    head, slash, tail = text_of(p).rpartition("/")
    return head.rstrip("/") or head + slash, tail


def dirname(p: Any) -> str:
    return split(p)[0]


def basename(p: Any) -> str:
    return split(p)[1]


def splitext(p: Any) -> tuple[str, str]:
    path = text_of(p)
    if "." not in basename(path).lstrip("."):
        return path, ""
    dot = path.rindex(".")
    return path[:dot], path[dot:]


def root_of(path: str) -> str:
    slashes = len(path) - len(path.lstrip("/"))
    return "/" * (1 if slashes > 2 else slashes)


def normpath(path: Any) -> str:
    root = root_of(text_of(path))
    parts: list[str] = []
    for part in text_of(path).split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", ".") and not (part == ".." and root):
            parts.append(part)
    return root + "/".join(parts) or "."


def abspath(path: Any) -> str:
    return normpath(join(getcwd(), path))


realpath = abspath


def relpath(path: Any, start: Any = ".") -> str:
    if not text_of(path):
        raise ValueError("no path specified")
    target, origin = [[part for part in abspath(p).split("/") if part] for p in (path, start)]
    while target and origin and target[0] == origin[0]:
        del target[0], origin[0]
    return "/".join([".."] * len(origin) + target) or "."
