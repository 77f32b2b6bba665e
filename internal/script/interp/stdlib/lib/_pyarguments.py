"""The errors that a def would give, for the methods that dataclass and namedtuple make."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Missing:
    def __repr__(self) -> str:
        return "MISSING"


MISSING: Any = Missing()


def counted(n: int, noun: str) -> str:
    return f"{n} {noun}{'' if n == 1 else 's'}"


def call_error(function: str, parameters: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> TypeError:
    """Says why _native.bind turned a call down. The parameters leave out the first, which is self or cls."""
    names, defaults, positional = parameters
    for name in keywords:
        if name not in names:
            return TypeError(f"{function}() got an unexpected keyword argument {name!r}")
        if name in names[: min(len(args), positional)]:
            return TypeError(f"{function}() got multiple values for argument {name!r}")
    required = [name for name, default in zip(names, defaults, strict=True) if default is MISSING]
    by_position = [name for name in required if name in names[:positional]]
    if len(args) > positional:
        takes = counted(positional + 1, "positional argument")
        if len(by_position) < positional:
            takes = f"from {len(by_position) + 1} to {positional + 1} positional arguments"
        return TypeError(f"{function}() takes {takes} but {len(args) + 1} were given")
    absent = [repr(name) for name in by_position[len(args) :] if name not in keywords]
    kind = "positional" if absent else "keyword-only"
    absent = absent or [repr(name) for name in required[len(by_position) :] if name not in keywords]
    listed = " and ".join(absent) if len(absent) < 3 else ", ".join(absent[:-1]) + ", and " + absent[-1]
    return TypeError(f"{function}() missing {counted(len(absent), f'required {kind} argument')}: {listed}")
