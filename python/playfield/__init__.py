"""Gymnasium environments for Playfield's games. Importing this registers them."""

import gymnasium

from playfield._engine import PlayfieldError
from playfield._env import PlayfieldEnv
from playfield._vector import PlayfieldVectorEnv

__all__ = ["PlayfieldEnv", "PlayfieldError", "PlayfieldVectorEnv"]

for _name in ("Blocks", "Shooter", "Rings", "Game"):
    gymnasium.register(
        f"playfield/{_name}-v0",
        entry_point="playfield:PlayfieldEnv",
        vector_entry_point="playfield:PlayfieldVectorEnv",
        kwargs={} if _name == "Game" else {"game": _name.lower()},
    )
