"""Abstract base classes. The interpreter itself will not instantiate a class that has __abstractmethods__."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "abc"


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def is_abstract(attribute: Any) -> bool:
    if isinstance(attribute, property):
        return is_abstract(attribute.fget) or is_abstract(attribute.fset)
    if isinstance(attribute, (classmethod, staticmethod)):
        attribute = attribute.__func__
    return bool(getattr(attribute, "__isabstractmethod__", False))


class ABCMeta(type):
    __registered__: list[type]
    __hooked__: bool

    def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> Any:
        cls: Any = super().__new__(meta, name, bases, namespace, **keywords)
        own = [key for key, value in namespace.items() if is_abstract(value)]
        inherited = [key for base in bases for key in getattr(base, "__abstractmethods__", ())]
        cls.__abstractmethods__ = frozenset(own + [key for key in inherited if is_abstract(getattr(cls, key, None))])
        cls.__registered__ = []
        cls.__hooked__ = any("__subclasshook__" in vars(base) for base in cls.__mro__[:-1])
        return cls

    def register(cls, subclass: type) -> type:
        for base in cls.__mro__:
            if isinstance(base, ABCMeta):
                base.__registered__.append(subclass)
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        return cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, subclass: type) -> bool:
        if cls.__hooked__:
            verdict: bool = cls.__subclasshook__(subclass)
            if verdict is not NotImplemented:
                return verdict
        return type.__subclasscheck__(cls, subclass) or issubclass(subclass, tuple(cls.__registered__))


class ABC(metaclass=ABCMeta):
    __slots__ = ()
