"""The iterators of itertools. Each function checks its arguments at once, and returns a generator."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__name__ = "itertools"

END = object()


class count:
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        for number in start, step:
            if not hasattr(number, "__float__") and not hasattr(number, "__index__"):
                raise TypeError("a number is required")
        self._next, self._step = start, step

    def __iter__(self) -> count:
        return self

    def __next__(self) -> Any:
        number = self._next
        self._next = number + self._step
        return number

    def __repr__(self) -> str:
        usual = self._step == 1 and isinstance(self._step, int)
        return f"count({self._next!r})" if usual else f"count({self._next!r}, {self._step!r})"


class repeat:
    def __init__(self, object: Any, times: Any = END) -> None:
        self._item = object
        self._left = None if times is END else max(_native.index(times), 0)

    def __iter__(self) -> repeat:
        return self

    def __next__(self) -> Any:
        if self._left == 0:
            raise StopIteration
        if self._left is not None:
            self._left -= 1
        return self._item

    def __repr__(self) -> str:
        return f"repeat({self._item!r})" if self._left is None else f"repeat({self._item!r}, {self._left})"


def flatten(iterables: Iterable[Any]) -> Iterator[Any]:
    return (item for iterable in iterables for item in iterable)


def chain(*iterables: Any) -> Iterator[Any]:
    return flatten(iterables)


def compress(data: Any, selectors: Any) -> Iterator[Any]:
    return (item for item, selected in zip(data, selectors, strict=False) if selected)


def filterfalse(function: Any, iterable: Any, /) -> Iterator[Any]:
    return (item for item in iterable if not (item if function is None else function(item)))


def starmap(function: Any, iterable: Any, /) -> Iterator[Any]:
    return (function(*args) for args in iterable)


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    def generate(items: Iterator[Any]) -> Iterator[Any]:
        total = next(items, END) if initial is None else initial
        if total is not END:
            yield total
            for item in items:
                total = total + item if func is None else func(total, item)
                yield total

    return generate(iter(iterable))


def batched(iterable: Any, n: int) -> Iterator[Any]:
    if _native.index(n) < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)
    return iter(lambda: tuple([item for _, item in zip(range(n), items, strict=False)]), ())


def cycle(iterable: Any, /) -> Iterator[Any]:
    def generate(items: Iterator[Any]) -> Iterator[Any]:
        seen = []
        for item in items:
            seen.append(item)
            yield item
        while seen:
            yield from seen

    return generate(iter(iterable))


def dropwhile(predicate: Any, iterable: Any, /) -> Iterator[Any]:
    def generate(items: Iterator[Any]) -> Iterator[Any]:
        dropping = True
        for item in items:
            dropping = dropping and bool(predicate(item))
            if not dropping:
                yield item

    return generate(iter(iterable))


def takewhile(predicate: Any, iterable: Any, /) -> Iterator[Any]:
    def generate(items: Iterator[Any]) -> Iterator[Any]:
        for item in items:
            if not predicate(item):
                return
            yield item

    return generate(iter(iterable))


def pairwise(iterable: Any, /) -> Iterator[Any]:
    def generate(items: Iterator[Any]) -> Iterator[Any]:
        for previous in items:
            for item in items:
                yield previous, item
                previous = item

    return generate(iter(iterable))


class Runs:
    """What groupby and its groups share: the item that has been taken and not yet given, and its key."""

    def __init__(self, iterable: Any, key_of: Any) -> None:
        self.items, self.key_of = iter(iterable), key_of
        self.item: Any = END
        self.key: Any = END
        self.number = 0  # of the only group that may still give items

    def look_ahead(self) -> bool:
        if self.item is END:
            self.item = next(self.items, END)
            if self.item is not END:
                self.key = self.item if self.key_of is None else self.key_of(self.item)
        return self.item is not END

    def group(self, number: int, key: Any) -> Iterator[Any]:
        while number == self.number and self.look_ahead() and (key is self.key or key == self.key):
            item, self.item = self.item, END
            yield item

    def groups(self) -> Iterator[Any]:
        while self.look_ahead():
            key = self.key
            yield key, self.group(self.number, key)
            self.number += 1
            for _ in self.group(self.number, key):
                pass


def groupby(iterable: Any, key: Any = None) -> Iterator[Any]:
    return Runs(iterable, key).groups()


def islice(iterable: Any, /, *bounds: Any) -> Iterator[Any]:
    if not 1 <= len(bounds) <= 3:
        raise TypeError(f"islice expected at {'most 4' if bounds else 'least 2'} arguments, got {len(bounds) + 1}")
    part = slice(*bounds)
    for bound, least, complaint in (
        (part.stop, 0, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize."),
        (part.start, 0, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize."),
        (part.step, 1, "Step for islice() must be a positive integer or None."),
    ):
        if bound is not None and (not isinstance(bound, int) or bound < least):
            raise ValueError(complaint)
    start, step = part.start or 0, part.step or 1
    indexes = range(2**63 - 1 if part.stop is None else max(start, part.stop))
    return (item for i, item in zip(indexes, iterable, strict=False) if i >= start and (i - start) % step == 0)


def tee(iterable: Any, n: int = 2, /) -> tuple[Iterator[Any], ...]:
    if n < 0:
        raise ValueError("n must be >= 0")
    items = iter(iterable)
    queues = [_native.deque() for _ in range(n)]

    def generate(own: Any) -> Iterator[Any]:
        while True:
            if not own:
                item = next(items, END)
                if item is END:
                    return
                for queue in queues:
                    queue.append(item)
            yield own.popleft()

    return tuple([generate(queue) for queue in queues])


def zip_longest(*iterables: Any, fillvalue: Any = None) -> Iterator[Any]:
    def generate(sources: list[Any]) -> Iterator[Any]:
        while True:
            row = [END if source is END else next(source, END) for source in sources]
            sources = [END if item is END else source for source, item in zip(sources, row, strict=True)]
            if all(item is END for item in row):
                return
            yield tuple([fillvalue if item is END else item for item in row])

    return generate([iter(iterable) for iterable in iterables])
