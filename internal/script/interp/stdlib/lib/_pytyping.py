"""What annotations are made of. Nothing checks them."""

from __future__ import annotations

import _native
from _pynamedtuple import namedtuple

__name__ = "typing"

BUILT_IN = {"List": list, "Dict": dict, "Set": set, "FrozenSet": frozenset, "Tuple": tuple, "Type": type, "Deque": _native.deque}
forms: dict[str, Form] = {}


def describe(annotation: object) -> str:
    if isinstance(annotation, type):
        return (
            annotation.__qualname__
            if annotation.__module__ == "builtins"
            else f"{annotation.__module__}.{annotation.__qualname__}"
        )
    if isinstance(annotation, list):
        return f"[{', '.join(map(describe, annotation))}]"
    return "..." if annotation is ... else repr(annotation)


class Form:
    """A name such as List, with its arguments if it has any."""

    def __init__(self, name: str, args: tuple[object, ...] = ()) -> None:
        self.name, self.__args__ = name, args

    def __getitem__(self, args: object) -> object:
        given = args if isinstance(args, tuple) else (args,)
        if self.name != "Literal":
            given = tuple([type(None) if arg is None else arg for arg in given])
        if self.name not in ("Optional", "Union"):
            return Form(self.name, given)
        members: list[object] = []
        for arg in given + (type(None),) * (self.name == "Optional"):
            parts = arg.__args__ if isinstance(arg, Form) and arg.name == "Union" else [arg]
            members += [part for part in parts if part not in members]
        return members[0] if len(members) == 1 else Form("Union", tuple(members))

    def __or__(self, other: object) -> object:
        return Form("Union")[self, other]

    def __ror__(self, other: object) -> object:
        return Form("Union")[other, self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and (self.name, self.__args__) == (other.name, other.__args__)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        name, args = self.name, self.__args__
        if name == "Union" and len(args) == 2 and type(None) in args:
            name, args = "Optional", tuple([arg for arg in args if arg is not type(None)])
        return f"typing.{name}{describe(list(args)) if args else ''}"

    def origin(self) -> type:
        if self.name in BUILT_IN:
            return BUILT_IN[self.name]  # type: ignore[no-any-return]
        import _pycollections_abc

        kind = getattr(_pycollections_abc, self.name, None)
        if not isinstance(kind, type):
            _native.refuse(f"typing.{self.name} outside an annotation", "Use a class, such as list or dict.")
        return kind

    def __instancecheck__(self, instance: object) -> bool:
        if self.name == "Union":
            return isinstance(instance, self.__args__)  # type: ignore[arg-type]
        if self.__args__:
            raise TypeError("Subscripted generics cannot be used with class and instance checks")
        return isinstance(instance, self.origin())

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (self.origin(),)

    def __call__(self, *args: object, **keywords: object) -> object:
        raise TypeError(f"Type {self.name} cannot be instantiated; use {self.origin().__name__}() instead")


def special_form(name: str) -> Form:
    return forms.setdefault(name, Form(name))


class Named:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __or__(self, other: object) -> object:
        return Form("Union")[self, other]

    def __ror__(self, other: object) -> object:
        return Form("Union")[other, self]


class TypeVar(Named):
    def __init__(
        self, name: str, *constraints: object, bound: object = None, covariant: bool = False, contravariant: bool = False
    ):
        super().__init__(name)
        self.__constraints__, self.__bound__ = constraints, bound
        self.sign = "+" if covariant else "-" if contravariant else "~"

    def __repr__(self) -> str:
        return self.sign + self.__name__


class NewType(Named):
    def __init__(self, name: str, tp: object) -> None:
        super().__init__(name)
        self.__supertype__ = tp

    def __call__(self, value: object) -> object:
        return value


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, args: object) -> object:
        return _native.generic_alias(cls, args)


class Protocol(Generic):
    __slots__ = ()


class NamedTupleType(type):
    def __new__(meta, name: str, bases: tuple[type, ...], body: dict[str, object]) -> type:
        if not bases:
            return super().__new__(meta, name, bases, body)
        names = list(body.get("__annotations__", ()))  # type: ignore[call-overload]
        optional = [key for key in names if key in body]
        for key in names[names.index(optional[0]) :] if optional else ():
            if key not in body:
                earlier = [other for other in optional if names.index(other) < names.index(key)]
                plural = "s" * (len(earlier) > 1)
                raise TypeError(f"Non-default namedtuple field {key} cannot follow default field{plural} {', '.join(earlier)}")
        cls: type = namedtuple(name, names, defaults=[body[key] for key in optional])
        for key, value in body.items():
            if key in ("__new__", "__init__", "__slots__", "_fields", "_make", "_replace", "_asdict"):
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in names and key != "__classcell__":
                setattr(cls, key, value)
        return cls

    def __call__(cls, typename: str, fields: list[tuple[str, object]], /) -> object:
        return namedtuple(typename, [name for name, _ in fields])


class NamedTuple(metaclass=NamedTupleType):
    pass


class TypedDict:
    def __init_subclass__(cls, total: bool = True) -> None:
        cls.__total__ = total  # type: ignore[attr-defined]

    def __new__(cls, /, *args: object, **keywords: object) -> object:  # type: ignore[misc]
        return type(str(args[0]), (cls,), {}) if cls is TypedDict else dict(*args, **keywords)


def cast(typ: object, val: object) -> object:
    return val


def final(f: object) -> object:
    return f


overload = override = final
Any = Form("Any")
