"""The subclasses of dict."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "collections"

if TYPE_CHECKING:
    Dict = dict[Any, Any]
else:
    Dict = dict


class defaultdict(Dict):
    __slots__ = ("default_factory",)

    def __init__(self, default_factory: Any = None, /, *args: Any, **keywords: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        super().__init__(*args, **keywords)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {super().__repr__()})"

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)

    def __or__(self, other: Any) -> Any:
        return type(self)(self.default_factory, {**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(self.default_factory, {**other, **self}) if isinstance(other, dict) else NotImplemented


class OrderedView:
    """A view of a dict, under the name that an OrderedDict's has."""

    def __init__(self, view: Any) -> None:
        self._view = view

    def __repr__(self) -> str:
        return f"o{self._view!r}"

    def __getattr__(self, name: str) -> Any:
        return getattr(self._view, name)


def forwarded(name: str) -> Any:
    def method(self: OrderedView, *args: Any) -> Any:
        if not hasattr(self._view, name):
            return args[0] in list(self._view) if name == "__contains__" else NotImplemented
        return getattr(self._view, name)(*[arg._view if type(arg) is OrderedView else arg for arg in args])

    return method


for operation in "iter reversed len contains eq ne lt le gt ge and rand or ror sub rsub xor rxor".split():
    setattr(OrderedView, f"__{operation}__", forwarded(f"__{operation}__"))


class OrderedDict(Dict):
    def __init__(self, other: Any = (), /, **keywords: Any) -> None:
        self.update(other, **keywords)

    def update(self, other: Any = (), /, **keywords: Any) -> None:
        for key, value in dict(other, **keywords).items():
            self[key] = value

    def keys(self) -> Any:
        return OrderedView(super().keys())

    def values(self) -> Any:
        return OrderedView(super().values())

    def items(self) -> Any:
        return OrderedView(super().items())

    def move_to_end(self, key: Any, last: bool = True) -> None:
        value = dict.pop(self, key)
        rest = {} if last else dict.copy(self)
        if rest:
            dict.clear(self)
        dict.update(self, {key: value, **rest})

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return super().popitem()
        key = next(iter(self))
        return key, super().pop(key)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({super().__repr__() if self else ''})"

    def copy(self) -> Any:
        return type(self)(self)

    def __eq__(self, other: Any) -> Any:
        equal = super().__eq__(other)
        return list(self) == list(other) if equal is True and isinstance(other, OrderedDict) else equal

    def __ne__(self, other: Any) -> Any:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    def __or__(self, other: Any) -> Any:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented


def combination(combine: Callable[[Any, Any], Any], in_place: bool = False) -> Any:
    """Makes an operator of Counter, which keeps only the counts above zero."""

    def method(self: Any, other: Any) -> Any:
        if not in_place and not isinstance(other, Counter):
            return NotImplemented
        counts = [(key, combine(self[key], other.get(key, 0))) for key in {**self, **other}]
        result = self if in_place else Counter()
        result.clear()
        dict.update(result, [pair for pair in counts if pair[1] > 0])
        return result

    return method


def comparison(holds: Callable[[Any, Any], bool], strictly: bool = False) -> Any:
    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(holds(self[key], other[key]) for key in {**self, **other}) and not (strictly and self == other)

    return method


class Counter(Dict):
    def __init__(self, iterable: Any = None, /, **keywords: Any) -> None:
        self.update(iterable, **keywords)

    def __missing__(self, key: Any) -> int:
        return 0

    def update(self, iterable: Any = None, /, **keywords: Any) -> None:
        get = self.get
        if isinstance(iterable, dict) and not self:
            super().update(iterable)
        elif isinstance(iterable, dict):
            for key, count in iterable.items():
                self[key] = count + get(key, 0)
        elif iterable is not None:
            for key in iterable:
                self[key] = get(key, 0) + 1
        if keywords:
            self.update(keywords)

    def subtract(self, iterable: Any = None, /, **keywords: Any) -> None:
        for key, count in Counter(iterable, **keywords).items():
            self[key] = self.get(key, 0) - count

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Any:
        return type(self)(self)

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def __repr__(self) -> str:
        try:
            shown = dict(self.most_common())
        except TypeError:
            shown = dict(self)
        return f"{type(self).__name__}({shown or ''})"

    def __pos__(self) -> Any:
        return self + Counter()

    def __neg__(self) -> Any:
        return Counter() - self

    def __ne__(self, other: Any) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    __add__, __iadd__ = combination(lambda a, b: a + b), combination(lambda a, b: a + b, in_place=True)
    __sub__, __isub__ = combination(lambda a, b: a - b), combination(lambda a, b: a - b, in_place=True)
    __or__, __ior__ = combination(max), combination(max, in_place=True)
    __and__, __iand__ = combination(min), combination(min, in_place=True)
    __eq__ = comparison(lambda a, b: a == b)
    __le__, __lt__ = comparison(lambda a, b: a <= b), comparison(lambda a, b: a <= b, strictly=True)
    __ge__, __gt__ = comparison(lambda a, b: a >= b), comparison(lambda a, b: a >= b, strictly=True)
