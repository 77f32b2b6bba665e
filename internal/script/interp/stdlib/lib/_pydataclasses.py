"""The decorator dataclass. There is no exec, so the methods that it adds are closures."""

from __future__ import annotations

import _native
from _pyarguments import MISSING, call_error
from _pyfields import KW_ONLY, Field, FrozenInstanceError, InitVar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "dataclasses"

FROM_FACTORY = object()
being_shown: list[Any] = []


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    def decorate(cls: Any) -> Any:
        own = vars(cls)
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        if getattr(cls, "__dataclass_frozen__", frozen) != frozen:
            kinds = ("frozen", "non-frozen") if frozen else ("non-frozen", "frozen")
            raise TypeError(f"cannot inherit {kinds[0]} dataclass from a {kinds[1]} one")
        every = collect_fields(cls, kw_only)
        stored = [f for f in every.values() if f.stored]
        added: dict[str, Any] = {"__dataclass_fields__": every, "__dataclass_frozen__": frozen}
        if not cls.__doc__ and init and "__init__" not in own:
            cls.__doc__ = cls.__name__ + signature([f for f in every.values() if f.init])
        if init:
            added["__init__"] = make_init(cls, list(every.values()), bool(frozen))
        if repr:
            added["__repr__"] = make_repr([f.name for f in stored if f.repr])
        compared = tuple([f.name for f in stored if f.compare])
        for name in ("__eq__",) * bool(eq) + ("__lt__", "__le__", "__gt__", "__ge__") * bool(order):
            added[name] = make_comparison(compared, getattr(tuple, name))
        if frozen:
            added.update(make_guards(cls, every))
        if match_args:
            added["__match_args__"] = tuple([f.name for f in every.values() if f.init and not f.kw_only])
        if slots:
            added["__slots__"] = tuple([f.name for f in stored])
        if own.get("__hash__") is None and (eq or unsafe_hash):
            hashed = tuple([f.name for f in stored if (f.compare if f.hash is None else f.hash)])
            cls.__hash__ = (lambda self: hash(_native.get_attributes(self, hashed))) if frozen or unsafe_hash else None
        for name, value in added.items():
            if name not in own:
                setattr(cls, name, value)
            elif name in ("__lt__", "__le__", "__gt__", "__ge__", "__setattr__", "__delattr__"):
                advice = "" if "attr" in name else ". Consider using functools.total_ordering"
                raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")
        return cls

    return decorate if cls is None else decorate(cls)


def signature(fields: list[Field]) -> str:
    def describe(f: Field) -> str:
        kind = repr(f.type).replace("typing.", "")
        if isinstance(f.type, type):
            kind = f"{f.type.__module__}.{f.type.__qualname__}".removeprefix("builtins.")
        if f.default_factory is not MISSING:
            return f"{f.name}: {kind} = <factory>"
        return f"{f.name}: {kind}" + ("" if f.default is MISSING else f" = {f.default!r}")

    named = [describe(f) for f in fields if f.kw_only]
    return "(" + ", ".join([describe(f) for f in fields if not f.kw_only] + ["*"] * bool(named) + named) + ")"


def marker(annotation: Any) -> str:
    """Returns the name before any brackets, such as ClassVar, whether or not the annotation is a string."""
    if annotation is KW_ONLY:
        return "KW_ONLY"
    if annotation is InitVar or isinstance(annotation, InitVar):
        return "InitVar"
    return str(annotation).partition("[")[0].rpartition(".")[2]


def collect_fields(cls: Any, kw_only: bool) -> dict[str, Field]:
    every: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        every.update(getattr(base, "__dataclass_fields__", {}))
    for name, annotation in cls.__annotations__.items():
        kind = marker(annotation)
        kw_only = kw_only or kind == "KW_ONLY"
        if kind in ("ClassVar", "KW_ONLY"):
            continue
        f = getattr(cls, name, MISSING)
        if not isinstance(f, Field):
            f = Field(default=f)
        elif f.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, f.default)
        f.name, f.type, f.stored = name, annotation, kind != "InitVar"
        if f.kw_only is MISSING:
            f.kw_only = kw_only
        if f.stored and type(f.default).__hash__ is None:
            raise ValueError(f"mutable default {type(f.default)} for field {name} is not allowed: use default_factory")
        every[name] = f
    for name, value in vars(cls).items():
        if isinstance(value, Field):
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return every


def make_init(cls: Any, every: list[Field], frozen: bool) -> Any:
    taken = sorted([f for f in every if f.init], key=lambda f: bool(f.kw_only))
    defaults = tuple([f.default if f.default_factory is MISSING else FROM_FACTORY for f in taken])
    positional = sum(not f.kw_only for f in taken)
    for i in range(1, positional):
        if defaults[i] is MISSING and defaults[i - 1] is not MISSING:
            raise TypeError(f"non-default argument {taken[i].name!r} follows default argument")
    parameters = (tuple([f.name for f in taken]), defaults, positional)
    assigned = [f for f in every if f.stored and (f.init or f.default_factory is not MISSING)]
    names = tuple([f.name for f in assigned])
    # The place of each assigned field among the arguments, unless the two are the same.
    places = None if assigned == taken else [taken.index(f) if f.init else None for f in assigned]
    factories = [(i, f.default_factory) for i, f in enumerate(assigned) if f.default_factory is not MISSING]
    passed_on = [taken.index(f) for f in every if f.init and not f.stored]
    finishes = hasattr(cls, "__post_init__")
    bind, assign = _native.bind, _native.set_attributes

    def __init__(self: Any, /, *args: Any, **keywords: Any) -> None:
        bound = bind(parameters, args, keywords, MISSING)
        if bound is None:
            raise call_error(f"{cls.__qualname__}.__init__", parameters, args, keywords)
        values = bound if places is None else [FROM_FACTORY if i is None else bound[i] for i in places]
        for i, factory in factories:
            if values[i] is FROM_FACTORY:
                values[i] = factory()
        assign(self, names, values, frozen)
        if finishes:
            self.__post_init__(*[bound[i] for i in passed_on])

    return __init__


def make_repr(names: list[str]) -> Any:
    def __repr__(self: Any) -> str:
        if any(self is other for other in being_shown):
            return "..."
        being_shown.append(self)
        try:
            return f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
        finally:
            being_shown.pop()

    return __repr__


def make_comparison(names: tuple[str, ...], compare: Callable[[Any, Any], Any]) -> Any:
    def method(self: Any, other: Any) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return compare(_native.get_attributes(self, names), _native.get_attributes(other, names))

    return method


def make_guards(cls: Any, every: dict[str, Field]) -> dict[str, Any]:
    def __setattr__(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in every:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in every:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}
