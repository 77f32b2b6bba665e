"""Gymnasium environments for Playfield's games. Importing this registers them."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import gymnasium

from playfield import datasets, policy
from playfield._engine import PlayfieldError
from playfield._env import PlayfieldEnv
from playfield._state import State
from playfield._vector import PlayfieldVectorEnv

if TYPE_CHECKING:
    from playfield._parallel import PlayfieldParallelEnv

__all__ = ["PlayfieldEnv", "PlayfieldError", "PlayfieldVectorEnv", "State", "datasets", "parallel_env", "policy"]


def parallel_env(game: str | os.PathLike[str], **options: Any) -> PlayfieldParallelEnv:
    """Returns a game for several players with PettingZoo's parallel API. The options are those of any environment."""
    from playfield._parallel import PlayfieldParallelEnv  # it may import PettingZoo, which is slow

    return PlayfieldParallelEnv(game, **options)


for _name in ("Blocks", "Shooter", "Rings", "Game"):
    gymnasium.register(
        f"playfield/{_name}-v0",
        entry_point="playfield:PlayfieldEnv",
        vector_entry_point="playfield:PlayfieldVectorEnv",
        kwargs={} if _name == "Game" else {"game": _name.lower()},
    )
