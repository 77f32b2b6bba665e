"""Callables that fetch parts of their argument."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "operator"


class itemgetter:
    def __init__(self, item: Any, /, *items: Any) -> None:
        self._keys = (item, *items)

    def __call__(self, obj: Any, /) -> Any:
        keys = self._keys
        return obj[keys[0]] if len(keys) == 1 else tuple([obj[key] for key in keys])

    def __repr__(self) -> str:
        return f"operator.itemgetter({', '.join(map(repr, self._keys))})"


def follow(obj: Any, path: str) -> Any:
    for name in path.split("."):
        obj = getattr(obj, name)
    return obj


class attrgetter:
    def __init__(self, attr: str, /, *attrs: str) -> None:
        self._paths = (attr, *attrs)
        if not all(isinstance(path, str) for path in self._paths):
            raise TypeError("attribute name must be a string")

    def __call__(self, obj: Any, /) -> Any:
        paths = self._paths
        return follow(obj, paths[0]) if len(paths) == 1 else tuple([follow(obj, path) for path in paths])

    def __repr__(self) -> str:
        return f"operator.attrgetter({', '.join(map(repr, self._paths))})"


class methodcaller:
    def __init__(self, name: str, /, *args: Any, **keywords: Any) -> None:
        if not isinstance(name, str):
            raise TypeError("method name must be a string")
        self._name, self._args, self._keywords = name, args, keywords

    def __call__(self, obj: Any, /) -> Any:
        return getattr(obj, self._name)(*self._args, **self._keywords)

    def __repr__(self) -> str:
        shown = [repr(self._name), *map(repr, self._args), *[f"{name}={value!r}" for name, value in self._keywords.items()]]
        return f"operator.methodcaller({', '.join(shown)})"
