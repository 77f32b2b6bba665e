"""A trained policy as a bot; see docs/policies.md."""

from __future__ import annotations

import base64
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from playfield._checks import check_choice, check_int, check_names
from playfield._export import export

__all__ = ["as_bot", "export"]


def as_bot(
    act: Callable[[Any], Any],
    *,
    observation: str = "array",
    size: tuple[int, int] | None = None,
    actions: str = "keys",
    boards: bool = False,
    frame_skip: int = 1,
    observation_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
    legacy_order: bool = False,
) -> type:
    """Returns a bot's class, to be named MLPlay, that plays by `act(observation) -> action`.

    Give the arguments of the environment that the policy was trained in.
    """
    if not callable(act):
        raise TypeError(f"act is a function from an observation to an action, and this is a {type(act).__name__}")
    check_choice("observation", observation, ["array", "rgb", "grey", "gray"])
    check_choice("actions", actions, ["keys", "placements"])
    check_choice("boards", boards, [False, True])
    check_choice("legacy_order", legacy_order, [False, True])
    if size is not None and (observation == "array" or np.shape(size) != (2,)):
        raise ValueError('size is (height, width), and goes with observation="rgb" or "grey"')
    request = {
        "observation": observation,
        "size": None if size is None else [check_int("size", side, 1) for side in size],
        "actions": actions,
        "boards": bool(boards),
        "frame_skip": check_int("frame_skip", frame_skip, 1),
        "observation_names": check_names("observation_names", observation_names),
        "action_names": check_names("action_names", action_names),
        "legacy_order": bool(legacy_order),
    }

    class MLPlay:
        playfield_arrays = request  # the bot's host looks for this, and for playfield_act

        def playfield_act(self, encoded: dict[str, Any]) -> int:
            arrays = {name: _decode(**array) for name, array in encoded.items()}
            return _action(act(arrays if actions == "placements" else arrays["state"]))

        def update(self, scene_info: dict[str, Any], keyboard: Any = None) -> None:
            if scene_info.get("status", "GAME_ALIVE") == "GAME_ALIVE":
                raise RuntimeError("this host sends no arrays; a policy plays Playfield's games, in a release that has as_bot")

    return MLPlay


def _decode(dtype: str, shape: list[int], data: str) -> Any:
    return np.frombuffer(bytearray(base64.b64decode(data)), np.dtype(dtype).newbyteorder("<")).reshape(shape)


def _action(answer: Any) -> int:
    """Takes an integer, or an array or tensor that holds one."""
    try:
        return operator.index(answer.item() if hasattr(answer, "item") else answer)
    except (TypeError, ValueError, RuntimeError):
        advice = "; of what predict returns, take the first" if isinstance(answer, tuple) else ""
        raise TypeError(f"a policy returns the number of an action, not {answer!r:.200}{advice}") from None
