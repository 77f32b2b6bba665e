"""The kinds of container, for isinstance and for annotations."""

from __future__ import annotations

import _native
from _pyabc import ABCMeta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"


class Kind(ABCMeta):
    """A class is of a kind if it has the methods in __needs__, or else if it is registered."""

    def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> Any:
        if "__needs__" not in namespace:
            _native.refuse(f"a subclass of {bases[0].__name__}", "Make a subclass of list, dict or set, or leave the base out.")
        return super().__new__(meta, name, bases, namespace, **keywords)

    def __subclasscheck__(cls, subclass: type) -> bool:
        needs = vars(cls)["__needs__"].split()
        if needs and all(inherited(subclass, name) is not None for name in needs):
            return True
        return super().__subclasscheck__(subclass)

    def __getitem__(cls, arguments: Any) -> Any:
        return _native.generic_alias(cls, arguments)


def inherited(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)


def kind(name: str, bases: tuple[type, ...], needs: str, *members: type) -> Any:
    cls = Kind(name, bases, {"__module__": __name__, "__needs__": needs})
    for member in members:
        cls.register(member)
    return cls


Callable = kind("Callable", (), "__call__")
Hashable = kind("Hashable", (), "__hash__")
Sized = kind("Sized", (), "__len__")
Container = kind("Container", (), "__contains__")
Iterable = kind("Iterable", (), "__iter__")
Iterator = kind("Iterator", (Iterable,), "__iter__ __next__")
Generator = kind("Generator", (Iterator,), "__iter__ __next__ send throw close")
Reversible = kind("Reversible", (Iterable,), "__iter__ __reversed__")
Collection = kind("Collection", (Sized, Iterable, Container), "__len__ __iter__ __contains__")
Sequence = kind("Sequence", (Reversible, Collection), "", tuple, str, bytes, range)
MutableSequence = kind("MutableSequence", (Sequence,), "", list, bytearray, _native.deque)
Mapping = kind("Mapping", (Collection,), "")
MutableMapping = kind("MutableMapping", (Mapping,), "", dict)
Set = kind("Set", (Collection,), "", frozenset, type({}.keys()), type({}.items()))
MutableSet = kind("MutableSet", (Set,), "", set)
