"""A game in play, as a value."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from playfield._engine import PlayfieldError


@dataclass(frozen=True)
class State:
    """What `get_state` returns. It suits any environment with the same arguments, and can be pickled."""

    # The name of the copy that the program keeps for a while.
    _id: str
    # How to play the episode again, or else why that is not known.
    _journal: dict[str, Any] | str = field(repr=False, compare=False)

    def _checked_journal(self) -> dict[str, Any]:
        if isinstance(self._journal, str):
            raise PlayfieldError(f"this state is good only for a while, and in its own environment: {self._journal}")
        return self._journal

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._id, self._checked_journal())
