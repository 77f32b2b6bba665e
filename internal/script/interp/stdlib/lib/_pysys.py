"""The objects in sys that are not plain constants."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn

__name__ = "sys"


class VersionInfo(tuple):  # type: ignore[type-arg]
    major, minor, micro, releaselevel, serial = 3, 12, 0, "final", 0

    def __repr__(self) -> str:
        return "sys.version_info(major=3, minor=12, micro=0, releaselevel='final', serial=0)"


class FloatInfo:
    max, min, epsilon = 1.7976931348623157e308, 2.2250738585072014e-308, 2.220446049250313e-16
    dig, mant_dig, radix, rounds = 15, 53, 2, 1
    max_exp, max_10_exp, min_exp, min_10_exp = 1024, 308, -1021, -307


class TextIOWrapper:
    """Standard output or standard error, both of which go where print writes."""

    encoding, mode, closed = "utf-8", "w", False

    def write(self, text: str, /) -> int:
        return _native.write(text)

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            _native.write(line)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False

    def __getattr__(self, name: str) -> NoReturn:
        _native.missing(self, name, "buffer close errors fileno name read readable reconfigure seek seekable tell writable")


class Modules:
    """A view of the modules that have been imported."""

    def __getitem__(self, name: str) -> Any:
        return _native.loaded_modules()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_native.loaded_modules())

    def __len__(self) -> int:
        return len(_native.loaded_modules())

    def __setitem__(self, *args: Any) -> NoReturn:
        _native.refuse("changing sys.modules", "Use import statements.")

    __delitem__ = pop = update = setdefault = clear = __setitem__

    def __getattr__(self, name: str) -> Any:
        return getattr(_native.loaded_modules(), name)


class Feature:
    """A name in __future__."""

    def __init__(self, name: str) -> None:
        self.name = name


version_info = VersionInfo((3, 12, 0, "final", 0))
float_info, modules = FloatInfo(), Modules()
stdout, stderr = TextIOWrapper(), TextIOWrapper()
argv = [getattr(modules.get("__main__"), "__file__", "")]
path = [_native.FOLDER]
