"""The decorator dataclass. There is no exec, so the methods that it adds are closures."""

from __future__ import annotations

from _pyarguments import MISSING, bind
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
        if init:
            added["__init__"] = make_init(cls, list(every.values()), object.__setattr__ if frozen else setattr)
        if repr:
            added["__repr__"] = make_repr([f.name for f in stored if f.repr])
        compared = [f.name for f in stored if f.compare]
        for name in ("__eq__",) * bool(eq) + ("__lt__", "__le__", "__gt__", "__ge__") * bool(order):
            added[name] = make_comparison(compared, getattr(tuple, name))
        if frozen:
            added.update(make_guards(cls, every))
        if match_args:
            added["__match_args__"] = tuple([f.name for f in every.values() if f.init and not f.kw_only])
        if slots:
            added["__slots__"] = tuple([f.name for f in stored])
        if own.get("__hash__") is None and (eq or unsafe_hash):
            hashed = [f.name for f in stored if (f.compare if f.hash is None else f.hash)]
            cls.__hash__ = (lambda self: hash(tuple([getattr(self, name) for name in hashed]))) if frozen or unsafe_hash else None
        for name, value in added.items():
            if name not in own:
                setattr(cls, name, value)
            elif name in ("__lt__", "__le__", "__gt__", "__ge__", "__setattr__", "__delattr__"):
                advice = "" if "attr" in name else ". Consider using functools.total_ordering"
                raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")
        return cls

    return decorate if cls is None else decorate(cls)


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


def make_init(cls: Any, every: list[Field], assign: Callable[[Any, str, Any], None]) -> Any:
    function = f"{cls.__qualname__}.__init__"
    defaults: dict[str, Any] = {}
    optional = False
    for f in sorted([f for f in every if f.init], key=lambda f: bool(f.kw_only)):
        default = defaults[f.name] = f.default if f.default_factory is MISSING else FROM_FACTORY
        if default is MISSING and optional and not f.kw_only:
            raise TypeError(f"non-default argument {f.name!r} follows default argument")
        optional = optional or default is not MISSING
    positional = sum(f.init and not f.kw_only for f in every)
    assigned = [(f.name, f.default_factory) for f in every if f.stored and (f.init or f.default_factory is not MISSING)]
    passed_on = [f.name for f in every if not f.stored]
    finishes = hasattr(cls, "__post_init__")
    simple = len(assigned) == len(every) == positional

    def __init__(self: Any, /, *args: Any, **keywords: Any) -> None:
        if simple and len(args) == positional and not keywords:
            i = 0
            for name, _ in assigned:
                assign(self, name, args[i])
                i += 1
            if finishes:
                self.__post_init__()
            return
        bound = bind(function, defaults, positional, args, keywords)
        for name, factory in assigned:
            value = bound.get(name, FROM_FACTORY)
            assign(self, name, factory() if value is FROM_FACTORY else value)
        if finishes:
            self.__post_init__(*[bound[name] for name in passed_on])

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


def make_comparison(names: list[str], compare: Callable[[Any, Any], Any]) -> Any:
    def method(self: Any, other: Any) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return compare(tuple([getattr(self, name) for name in names]), tuple([getattr(other, name) for name in names]))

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
