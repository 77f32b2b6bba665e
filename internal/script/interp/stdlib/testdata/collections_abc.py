import collections.abc
from collections import deque
from collections.abc import Callable, Iterable, Sequence

values = [[], (), "", {}, set(), frozenset(), range(1), deque(), iter([]), (x for x in ""), len, 3, {}.keys(), b""]
for name in "Callable Hashable Sized Container Iterable Iterator Generator Collection Sequence MutableSequence Mapping Set MutableSet".split():
    print(name, [int(isinstance(value, getattr(collections.abc, name))) for value in values])
print(Sequence[int], Iterable[str] | None, Callable)
