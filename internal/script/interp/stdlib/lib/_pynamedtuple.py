"""Tuples with named fields."""

from __future__ import annotations

import _native
from _pyarguments import MISSING, call_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "collections"

KEYWORDS = """False None True and as assert async await break class continue def del elif else except finally for from global if
    import in is lambda nonlocal not or pass raise return try while with yield"""


def check_names(typename: str, names: list[str], rename: bool) -> None:
    keywords = KEYWORDS.split()
    for i, name in enumerate(names):
        if rename and (not name.isidentifier() or name in keywords or name[0] == "_" or name in names[:i]):
            names[i] = f"_{i}"
    for name in [typename, *names]:
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if name in keywords:
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")
    for i, name in enumerate(names):
        if name[0] == "_" and not rename:
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in names[:i]:
            raise ValueError(f"Encountered duplicate field name: {name!r}")


def reject_assignment(self: Any, value: Any) -> None:
    raise AttributeError("can't set attribute")


def field_property(index: int) -> property:
    item = tuple.__getitem__
    return property(lambda self: item(self, index), reject_assignment)


def make(cls: Any, iterable: Iterable[Any]) -> Any:
    made = tuple.__new__(cls, iterable)
    if len(made) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(made)}")
    return made


def as_dict(self: Any) -> dict[str, Any]:
    return dict(zip(self._fields, self, strict=True))


def replace(self: Any, /, **changes: Any) -> Any:
    made = self._make([changes.pop(name, value) for name, value in as_dict(self).items()])
    if changes:
        raise ValueError(f"Got unexpected field names: {list(changes)!r}")
    return made


def show(self: Any) -> str:
    return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in as_dict(self).items()])})"


def namedtuple(typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: str | None = None) -> Any:
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    names = [str(name) for name in field_names]
    check_names(typename, names, rename)
    defaults = () if defaults is None else tuple(defaults)
    count = len(names)
    if len(defaults) > count:
        raise TypeError("Got more default values than field names")
    field_defaults = dict(zip(names[count - len(defaults) :], defaults, strict=True))
    parameters = (tuple(names), (MISSING,) * (count - len(defaults)) + defaults, count)
    new = tuple.__new__

    def __new__(cls: Any, /, *args: Any, **keywords: Any) -> Any:
        items = _native.bind(parameters, args, keywords, MISSING) if keywords or len(args) != count else args
        if items is None:
            raise call_error(f"{typename}.__new__", parameters, args, keywords)
        return new(cls, items)

    attributes = {
        "__module__": module or _native.calling_module(),
        "__doc__": f"{typename}({', '.join(names)}{',' * (count == 1)})",
        "__slots__": (),
        "__match_args__": tuple(names),
        "__new__": __new__,
        "__repr__": show,
        "_fields": tuple(names),
        "_field_defaults": field_defaults,
        "_make": classmethod(make),
        "_asdict": as_dict,
        "_replace": replace,
    }
    return type(typename, (tuple,), attributes | {name: field_property(i) for i, name in enumerate(names)})
