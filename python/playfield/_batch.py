"""A batch of games as NumPy arrays, which both kinds of environment are made of."""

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
    """What the program has written, with a row for each game."""

    state: NDArray[Any]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    mask: NDArray[np.int8]
    features: NDArray[np.float32]


class Batch:
    """Its keyword arguments are those of every environment, which docs/training.md describes."""

    def __init__(
        self,
        games: int,
        manual: bool,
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
            raise ValueError('name the game, as in gymnasium.make("playfield/Game-v0", game="mygame.star")')
        _choose("observation", observation, ["array", "rgb", "grey", "gray"])
        _choose("actions", actions, ["keys", "placements"])
        _choose("render_mode", render_mode, [None, *RENDER_MODES])
        if size is not None and (observation == "array" or np.shape(size) != (2,)):
            raise ValueError('size is (height, width), and goes with observation="rgb" or "grey"')
        rows, columns = (0, 0) if observation == "array" else [_count("size", side, 1) for side in size or (210, 160)]
        self.games, self.render_mode = _count("num_envs", games, 1), render_mode
        request = {
            "game": os.fspath(game),
            "settings": [f"{name}={_spell(value)}" for name, value in {**(settings or {}), **more_settings}.items()],
            "games": self.games,
            "pixels": {"width": columns, "height": rows, "grey": observation in ("grey", "gray")},
            "placements": actions == "placements",
            "frame_skip": _count("frame_skip", frame_skip, 1),
            "max_ticks": 0 if max_ticks is None else _count("max_ticks", max_ticks, 1),
            "opponent": opponent,
            "manual": manual,
            "threads": _count("threads", threads, 0),
        }
        self.engine = Engine(find_program(program), request)
        shape = self.engine.shape
        self.action_names: list[str] = shape["actions"]
        self.observation_names: list[str] | None = shape["names"]
        self.places = actions == "placements"
        self.fps: float = shape["rate"] / frame_skip

        state = _state_space(shape, (rows, columns, 3 if observation == "rgb" else 1) if rows else None)
        self.action_space: spaces.Discrete[Any] = spaces.Discrete(len(self.action_names))
        self.observation_space: spaces.Space[Any] = state
        if self.places:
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
        self._lent: list[weakref.ref[NDArray[np.uint8]] | None] = [None] * len(self._outputs)
        self._requests = [b"%d\n" % slot for slot in range(len(self._outputs))]
        self._next_picture = 0.0
        self._eager = self.games >= 512 and shape["spare_cores"] > 0

    def free_slot(self) -> int:
        """Returns a slot that no array refers to. The last is never lent, so there always is one."""
        for slot, lent in enumerate(self._lent):
            if lent is None or lent() is None:
                return slot
        raise AssertionError

    def read(self, slot: int, copy: bool = True) -> Step:
        """Returns a slot's arrays, which stay as they are for as long as anything refers to them.

        Without copy they are the slot itself, whatever is written to it.
        """
        start, length = self._outputs[slot]
        whole: NDArray[np.uint8] = np.frombuffer(self.engine.memory, np.uint8, length, start)
        if copy and slot == len(self._outputs) - 1:
            whole = whole.copy()
        elif copy:
            self._lent[slot] = weakref.ref(whole)  # every view of it keeps it alive
        return Step(*[np.ndarray(shape, dtype, whole, offset) for shape, dtype, offset in self._fields])

    def reset(self, slot: int, seeds: list[int | None], chosen: list[bool] | None = None) -> None:
        self.engine.ask(type="reset", slot=slot, seeds=list(map(check_seed, seeds)), chosen=chosen)
        self._show()

    def step(self, slot: int) -> None:
        self.engine.exchange(self._requests[slot], eager=self._eager)
        if self.render_mode == "human":
            self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.engine.ask(type="show")
            time.sleep(max(self._next_picture - time.monotonic(), 0))
            self._next_picture = max(self._next_picture, time.monotonic() - 0.1) + 1 / self.fps

    def picture(self, index: int) -> NDArray[np.uint8]:
        self.engine.ask(type="picture", index=index)
        shape = self.engine.shape
        start, length = shape["memory"]["picture"]
        rgba: NDArray[np.uint8] = np.frombuffer(self.engine.memory, np.uint8, length, start)
        return rgba.reshape(shape["height"], shape["width"], 4)[:, :, :3].copy()

    def save_recording(self, path: str | os.PathLike[str], index: int, previous: bool) -> None:
        self.engine.ask(type="record", path=os.path.abspath(path), index=operator.index(index), previous=bool(previous))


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
    most = float(np.finfo(np.float32).max)
    return spaces.Box(-most, most, shape, np.float32)


def _choose(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        raise ValueError(f"{name} cannot be {value!r}; choose from {', '.join(map(repr, choices))}")


def _count(name: str, value: Any, least: int) -> int:
    if not isinstance(value, (int, float, np.integer)) or not least <= value < 2**31 or value != int(value):
        raise ValueError(f"{name} is a whole number from {least} up, not {value!r}")
    return int(value)


def _spell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, (bool, np.bool_)) else str(value)
