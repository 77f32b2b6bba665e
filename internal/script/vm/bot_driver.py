"""The part of running a bot that is simpler in Python. It follows internal/bots/mlplay.py."""

from __future__ import annotations

import copy
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# The host sets this. It returns the placements, and raises KeyError for any other key.
fetch: Callable[[Any, str], Any]
loads = json.loads


class SceneInfo(dict):  # type: ignore[type-arg]
    """An observation that fetches its placements when they are first read."""

    def __missing__(self, key: str) -> Any:
        self[key] = loads(fetch(self, key))  # noqa: F821
        return self[key]

    def __contains__(self, key: object) -> bool:
        return key == "placements" or super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key == "placements" else super().get(key, default)

    def __copy__(self) -> Any:
        return dict(self)

    def __deepcopy__(self, memo: Any) -> Any:
        return copy.deepcopy(dict(self), memo)


def plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    raise TypeError(f"The answer of update holds a value of type {type(value).__name__}, which cannot be sent to the game.")


encode = json.JSONEncoder(default=plain, separators=(",", ":")).encode
