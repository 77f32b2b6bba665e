"""A batch of games as NumPy arrays. The single and the vector environment both wrap one."""

from __future__ import annotations

import operator
import os
import time
import weakref
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from playfield._engine import Engine, find_program

RENDER_MODES = ["rgb_array", "human"]


class Step(NamedTuple):
    """The arrays that the program writes for a step, with a row for each game."""

    state: NDArray[Any]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    mask: NDArray[np.int8]
    features: NDArray[np.float32]


class Batch:
    """Games in one engine. Its keyword arguments are those of every environment; see docs/training.md."""

    def __init__(
        self,
        games: int,
        manual_reset: bool,
        /,
        game: str | os.PathLike[str] | None = None,
        *,
        observation: str = "array",
        size: tuple[int, int] | None = None,
        actions: str = "keys",
        frame_skip: int = 1,
        max_ticks: int | None = 108_000,
        opponent: str = "",
        threads: int = 0,
        render_mode: str | None = None,
        program: str | os.PathLike[str] | None = None,
        settings: dict[str, Any] | None = None,
        **more_settings: Any,
    ) -> None:
        if game is None:
            raise ValueError('name the game, as in gymnasium.make("playfield/Game-v0", game="mygame.py")')
        _check_choice("observation", observation, ["array", "rgb", "grey", "gray"])
        _check_choice("actions", actions, ["keys", "placements"])
        _check_choice("render_mode", render_mode, [None, *RENDER_MODES])
        if size is not None and (observation == "array" or np.shape(size) != (2,)):
            raise ValueError('size is (height, width), and goes with observation="rgb" or "grey"')
        rows, columns = (0, 0) if observation == "array" else [_check_int("size", side, 1) for side in size or (210, 160)]
        self.games = _check_int("num_envs", games, 1)
        self.render_mode = render_mode
        request = {
            "game": os.fspath(game),
            "settings": [f"{name}={_format_setting(value)}" for name, value in {**(settings or {}), **more_settings}.items()],
            "games": self.games,
            "pixels": {"width": columns, "height": rows, "grey": observation in ("grey", "gray")},
            "placements": actions == "placements",
            "frame_skip": _check_int("frame_skip", frame_skip, 1),
            "max_ticks": 0 if max_ticks is None else _check_int("max_ticks", max_ticks, 1),
            "opponent": opponent,
            "manual": manual_reset,
            "threads": _check_int("threads", threads, 0),
        }
        self.engine = Engine(find_program(program), request)
        shape = self.engine.shape
        self.action_names: list[str] = shape["actions"]
        self.observation_names: list[str] | None = shape["names"]
        self.uses_placements = actions == "placements"
        self.fps: float = shape["rate"] / frame_skip

        state = _state_space(shape, (rows, columns, 3 if observation == "rgb" else 1) if rows else None)
        self.action_space: spaces.Discrete[Any] = spaces.Discrete(len(self.action_names))
        self.observation_space: spaces.Space[Any] = state
        if self.uses_placements:
            features = _unbounded((shape["slots"], shape["features"]))
            self.observation_space = spaces.Dict(state=state, action_mask=spaces.MultiBinary(shape["slots"]), features=features)

        memory = shape["memory"]
        self._fields = [
            ((self.games, *row), np.dtype(dtype), memory["fields"][name][0])
            for name, row, dtype in [
                ("bytes" if shape["bytes"] else "floats", state.shape, state.dtype),
                ("rewards", (), np.float32),
                ("scores", (), np.int64),
                ("terminated", (), np.bool_),
                ("truncated", (), np.bool_),
                ("mask", (shape["slots"],), np.int8),
                ("features", (shape["slots"], shape["features"]), np.float32),
            ]
        ]
        self.actions: NDArray[np.int32] = np.frombuffer(self.engine.memory, np.int32, self.games, memory["actions"][0])
        self._outputs: list[list[int]] = memory["outputs"]
        self._slot_refs: list[weakref.ref[NDArray[np.uint8]] | None] = [None] * len(self._outputs)
        self._requests = [b"%d\n" % slot for slot in range(len(self._outputs))]
        self._next_picture = 0.0
        self._spin = self.games >= 512 and shape["spare_cores"] > 0

    def free_slot(self) -> int:
        """Returns a slot that no array refers to. The last slot is always copied, so it is always free."""
        for slot, ref in enumerate(self._slot_refs):
            if ref is None or ref() is None:
                return slot
        raise AssertionError

    def read(self, slot: int, copy: bool = True) -> Step:
        """Returns a slot's arrays, which are not overwritten while anything refers to them.

        With copy=False they are plain views of the slot, and change with each write to it.
        """
        start, length = self._outputs[slot]
        slot_bytes: NDArray[np.uint8] = np.frombuffer(self.engine.memory, np.uint8, length, start)
        if copy and slot == len(self._outputs) - 1:
            slot_bytes = slot_bytes.copy()
        elif copy:
            self._slot_refs[slot] = weakref.ref(slot_bytes)  # every view of it keeps it alive
        return Step(*[np.ndarray(shape, dtype, slot_bytes, offset) for shape, dtype, offset in self._fields])

    def reset(self, slot: int, seeds: list[int | None], chosen: list[bool] | None = None) -> None:
        self.engine.call(type="reset", slot=slot, seeds=list(map(check_seed, seeds)), chosen=chosen)
        self._show()

    def step(self, slot: int) -> None:
        self.engine.exchange(self._requests[slot], spin=self._spin)
        if self.render_mode == "human":
            self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.engine.call(type="show")
            time.sleep(max(self._next_picture - time.monotonic(), 0))
            self._next_picture = max(self._next_picture, time.monotonic() - 0.1) + 1 / self.fps

    def picture(self, index: int) -> NDArray[np.uint8]:
        self.engine.call(type="picture", index=index)
        shape = self.engine.shape
        start, length = shape["memory"]["picture"]
        rgba: NDArray[np.uint8] = np.frombuffer(self.engine.memory, np.uint8, length, start)
        return rgba.reshape(shape["height"], shape["width"], 4)[:, :, :3].copy()

    def save_recording(self, path: str | os.PathLike[str], index: int, previous: bool) -> None:
        self.engine.call(type="record", path=os.path.abspath(path), index=operator.index(index), previous=bool(previous))


def check_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, (int, np.integer)) or not 0 <= int(seed) < 2**64:
        raise ValueError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r}")
    return int(seed)


def _state_space(shape: dict[str, Any], picture: tuple[int, int, int] | None) -> spaces.Box:
    if shape["bytes"]:
        return spaces.Box(0, shape["high"], picture or (shape["bytes"],), np.uint8)
    if shape["names"]:
        return _unbounded((shape["floats"],))
    return spaces.Box(-1, 1, (shape["floats"],), np.float32)


def _unbounded(shape: tuple[int, ...]) -> spaces.Box:
    limit = float(np.finfo(np.float32).max)
    return spaces.Box(-limit, limit, shape, np.float32)


def _check_choice(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        raise ValueError(f"{name} cannot be {value!r}; choose from {', '.join(map(repr, choices))}")


def _check_int(name: str, value: Any, minimum: int) -> int:
    if not isinstance(value, (int, float, np.integer)) or not minimum <= value < 2**31 or value != int(value):
        raise ValueError(f"{name} is a whole number from {minimum} up, not {value!r}")
    return int(value)


def _format_setting(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, (bool, np.bool_)) else str(value)
