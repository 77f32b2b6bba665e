"""The fields of data classes, and the functions that go through them."""

from __future__ import annotations

import _native
from _pyarguments import MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "dataclasses"

KW_ONLY = object()


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return cls(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    name: Any = None
    type: Any = None
    stored = True  # false for an InitVar

    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: Any = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.hash, self.compare, self.kw_only = init, repr, hash, compare, kw_only
        self.metadata = dict(metadata or {})


def field(**options: Any) -> Field:
    return Field(**options)


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([f for f in class_or_instance.__dataclass_fields__.values() if f.stored])


def check_instance(obj: Any, function: str) -> None:
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError(f"{function}() should be called on dataclass instances")


def convert(value: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """Copies a value deeply, with what build makes of the names and values of each data class in it."""
    cls: Any = type(value)
    if hasattr(cls, "__dataclass_fields__"):
        return build([(f.name, convert(getattr(value, f.name), build)) for f in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [convert(item, build) for item in value]
        return cls(*items) if hasattr(cls, "_fields") else cls(items)
    if isinstance(value, dict):
        entries = {convert(key, build): convert(item, build) for key, item in value.items()}
        return cls(value.default_factory, entries) if hasattr(value, "default_factory") else cls(entries)
    return _native.deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    check_instance(obj, "asdict")
    return convert(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    check_instance(obj, "astuple")
    return convert(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    check_instance(obj, "replace")
    for name, f in obj.__dataclass_fields__.items():
        if name in changes:
            if not f.init:
                raise ValueError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif not f.stored and f.default is MISSING:
            raise ValueError(f"InitVar {name!r} must be specified with replace()")
        elif f.init:
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)
