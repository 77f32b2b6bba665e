"""Functions that make or change functions."""

from __future__ import annotations

from _pynamedtuple import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "functools"

NOTHING: Any = object()


def reduce(function: Any, iterable: Any, initial: Any = NOTHING, /) -> Any:
    items = iter(iterable)
    result = next(items, NOTHING) if initial is NOTHING else initial
    if result is NOTHING:
        raise TypeError("reduce() of empty iterable with no initial value")
    for item in items:
        result = function(result, item)
    return result


def update_wrapper(wrapper: Any, wrapped: Any) -> Any:
    for name in "__module__", "__name__", "__qualname__", "__doc__":
        if (name == "__name__" or type(wrapped) is not type(len)) and hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name, value in getattr(wrapped, "__dict__", {}).items():
        setattr(wrapper, name, value)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any) -> Any:
    return partial(update_wrapper, wrapped=wrapped)


class partial:
    func: Any
    args: tuple[Any, ...]
    keywords: dict[str, Any]

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func) is partial:
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **self.keywords | keywords)

    def __repr__(self) -> str:
        shown = [repr(self.func), *map(repr, self.args), *[f"{name}={value!r}" for name, value in self.keywords.items()]]
        return f"functools.partial({', '.join(shown)})"


class Memo:
    """The results that lru_cache keeps, with the one that was used last at the end."""

    def __init__(self, maxsize: int | None) -> None:
        self.maxsize = maxsize
        self.clear()

    def clear(self) -> None:
        self.results: dict[Any, Any] = {}
        self.hits = self.misses = 0

    def info(self) -> Any:
        return namedtuple("CacheInfo", "hits misses maxsize currsize")(self.hits, self.misses, self.maxsize, len(self.results))


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    def decorate(function: Any) -> Any:
        memo = Memo(None if maxsize is None else max(maxsize, 0))

        def wrapper(*args: Any, **keywords: Any) -> Any:
            key: Any = (args, NOTHING, *keywords.items()) if keywords else args
            if typed:
                key = (key, *map(type, args), *map(type, keywords.values()))
            elif len(key) == 1 and type(key[0]) in (int, str):
                key = key[0]  # so 1 and 1.0 are kept apart, as in CPython
            results = memo.results
            result = results.get(key, NOTHING) if maxsize is None else results.pop(key, NOTHING)
            if result is NOTHING:
                memo.misses += 1
                result = function(*args, **keywords)
            else:
                memo.hits += 1
            results[key] = result
            if memo.maxsize is not None and len(results) > memo.maxsize:
                del results[next(iter(results))]
            return result

        cached = update_wrapper(wrapper, function)
        cached.cache_info, cached.cache_clear = memo.info, memo.clear
        return cached

    if callable(maxsize):
        return lru_cache(128, typed)(maxsize)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return decorate


def cache(user_function: Any, /) -> Any:
    return lru_cache(None)(user_function)


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        value = self.func(instance)
        object.__setattr__(instance, self.attrname, value)
        return value


def cmp_to_key(mycmp: Any) -> Any:
    return partial(KeyWrapper, mycmp)


class KeyWrapper:
    def __init__(self, compare: Any, obj: Any) -> None:
        self._compare, self.obj = compare, obj

    def __lt__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) < 0

    def __gt__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) > 0

    def __le__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) <= 0

    def __eq__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) == 0


def derived_comparison(name: str, root: str) -> Any:
    same_direction, allows_equal = name[2] == root[2], name[3] == "e"

    def method(self: Any, other: Any) -> Any:
        result = getattr(type(self), root)(self, other)
        if result is NotImplemented:
            return result
        if not same_direction:
            result = not result
            if name[3] != root[3]:
                return result
        return (result or self == other) if allows_equal else (result and self != other)

    return method


def total_ordering(cls: Any) -> Any:
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if getattr(cls, name) is not getattr(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, derived_comparison(name, defined[0]))
    return cls
