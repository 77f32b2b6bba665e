"""Binds arguments for the methods that dataclass and namedtuple make, with the errors that a def would give."""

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


def bind(function: str, defaults: dict[str, Any], positional: int, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """Returns a dict of the arguments. defaults has each parameter but the first, with MISSING for a required one."""
    bound = defaults.copy()
    for name, value in zip(defaults, args, strict=False):
        if name in keywords:
            raise TypeError(f"{function}() got multiple values for argument {name!r}")
        bound[name] = value
    if keywords:
        bound.update(keywords)
        if len(bound) > len(defaults):
            raise TypeError(f"{function}() got an unexpected keyword argument {list(bound)[len(defaults)]!r}")
    if len(args) > positional:
        required = sum(value is MISSING for value in list(defaults.values())[:positional])
        takes = counted(positional + 1, "positional argument")
        if required < positional:
            takes = f"from {required + 1} to {positional + 1} positional arguments"
        raise TypeError(f"{function}() takes {takes} but {len(args) + 1} were given")
    for value in bound.values():
        if value is MISSING:
            raise missing_error(function, bound, positional)
    return bound


def missing_error(function: str, bound: dict[str, Any], positional: int) -> TypeError:
    names = [repr(name) for name in list(bound)[:positional] if bound[name] is MISSING]
    kind = "positional" if names else "keyword-only"
    names = names or [repr(name) for name in bound if bound[name] is MISSING]
    listed = " and ".join(names) if len(names) < 3 else ", ".join(names[:-1]) + ", and " + names[-1]
    return TypeError(f"{function}() missing {counted(len(names), f'required {kind} argument')}: {listed}")
