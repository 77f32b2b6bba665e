"""A batch of games as NumPy arrays. Every kind of environment wraps one."""

from __future__ import annotations

import operator
import os
import time
import warnings
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from playfield._checks import check_choice, check_int, check_names, check_rewards, check_seed, format_settings
from playfield._engine import Engine, find_program
from playfield._state import State

RENDER_MODES = ["rgb_array", "human"]

Settings = Mapping[str, Any]


class _Default(int):
    """A number that nobody chose."""


DEFAULT_MAX_TICKS = _Default(108_000)


class Step(NamedTuple):
    """The arrays that the program writes for a step, with a row for each agent."""

    state: NDArray[Any]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    outcomes: NDArray[np.int8]
    seeds: NDArray[np.uint64]
    measures: NDArray[np.float32]
    ready: NDArray[np.bool_]
    mask: NDArray[np.int8]
    features: NDArray[np.float32]
    boards: NDArray[np.uint8]


class Batch:
    """Games in one engine. Its keyword arguments are those of every environment; see docs/training.md.

    `envs` counts rows, or is None for one whole game. `control` holds what the kind of environment decides.
    """

    def __init__(
        self,
        envs: int | None,
        control: dict[str, Any],
        /,
        game: str | os.PathLike[str] | None = None,
        *,
        observation: str = "array",
        size: tuple[int, int] | None = None,
        actions: str = "keys",
        boards: bool = False,
        frame_skip: int = 1,
        max_ticks: int | None = DEFAULT_MAX_TICKS,
        rewards: Mapping[str, float] | None = None,
        observation_names: Sequence[str] | None = None,
        action_names: Sequence[str] | None = None,
        legacy_order: bool = False,
        opponent: str | os.PathLike[str] = "",
        threads: int = 0,
        render_mode: str | None = None,
        program: str | os.PathLike[str] | None = None,
        settings: Settings | None = None,
        **more_settings: Any,
    ) -> None:
        if game is None:
            raise ValueError('name the game, as in gymnasium.make("playfield/Game-v0", game="mygame.py")')
        check_choice("observation", observation, ["array", "rgb", "grey", "gray"])
        check_choice("actions", actions, ["keys", "placements"])
        check_choice("boards", boards, [False, True])
        check_choice("render_mode", render_mode, [None, *RENDER_MODES])
        if size is not None and (observation == "array" or np.shape(size) != (2,)):
            raise ValueError('size is (height, width), and goes with observation="rgb" or "grey"')
        if not isinstance(opponent, (str, os.PathLike)):
            raise TypeError(f"an opponent is a bot's name or file, as for --bot, not {opponent!r}")
        rows, columns = (0, 0) if observation == "array" else [check_int("size", side, 1) for side in size or (210, 160)]
        self.render_mode = render_mode
        request = {
            "game": os.fspath(game),
            "settings": format_settings({**(settings or {}), **more_settings}),
            "games": 1 if envs is None else check_int("num_envs", envs, 1),
            "whole_games": envs is None,
            "pixels": {"width": columns, "height": rows, "grey": observation in ("grey", "gray")},
            "placements": actions == "placements",
            "boards": bool(boards),
            "frame_skip": check_int("frame_skip", frame_skip, 1),
            "max_ticks": 0 if max_ticks is None else check_int("max_ticks", max_ticks, 1),
            "default_limit": isinstance(max_ticks, _Default),
            "rewards": check_rewards(rewards),
            "observation_names": check_names("observation_names", observation_names),
            "action_names": check_names("action_names", action_names),
            "legacy_order": bool(legacy_order),
            "opponent": os.fspath(opponent),
            "threads": check_int("threads", threads, 0),
            **control,
        }
        self.request = request
        self.engine = Engine(find_program(program), request)
        shape = self.engine.shape
        for warning in shape["warnings"] or []:
            warnings.warn(warning, stacklevel=2)
        self.rows: int = shape["rows"]
        self.agents: int = shape["agents"]
        self.games = self.rows // self.agents
        self.action_names: list[str] = shape["actions"]
        self.observation_names: list[str] | None = shape["names"]
        self.uses_placements = actions == "placements"
        self.fps: float = shape["rate"] / frame_skip
        self.started = False
        self._measure_names: list[str] = shape["measures"] or []
        self._warns_of_limit = bool(request["default_limit"] and shape["max_ticks"])

        state = _state_space(shape, (rows, columns, 3 if observation == "rgb" else 1) if rows else None)
        self.action_space: spaces.Discrete[Any] = spaces.Discrete(len(self.action_names))
        self.observation_space: spaces.Space[Any] = state
        if self.uses_placements:
            parts: dict[str, Any] = {"boards": spaces.Box(0, 1, (shape["slots"], *shape["board"]), np.uint8)} if boards else {}
            mask, features = spaces.MultiBinary(shape["slots"]), _unbounded((shape["slots"], shape["features"]))
            self.observation_space = spaces.Dict(state=state, action_mask=mask, features=features, **parts)
        self._map_arrays(shape, state)
        self._next_picture = 0.0
        self._spin = self.rows >= 512 and shape["spare_cores"] > 0

    def _map_arrays(self, shape: dict[str, Any], state: spaces.Box) -> None:
        memory = shape["memory"]
        self._fields = [
            ((self.rows, *row), np.dtype(dtype), memory["fields"][name][0])
            for name, row, dtype in [
                ("bytes" if shape["bytes"] else "floats", state.shape, state.dtype),
                ("rewards", (), np.float32),
                ("scores", (), np.int64),
                ("terminated", (), np.bool_),
                ("truncated", (), np.bool_),
                ("outcomes", (), np.int8),
                ("seeds", (), np.uint64),
                ("measures", (len(self._measure_names),), np.float32),
                ("ready", (), np.bool_),
                ("mask", (shape["slots"],), np.int8),
                ("features", (shape["slots"], shape["features"]), np.float32),
                ("boards", (shape["slots"], *shape["board"]), np.uint8),
            ]
        ]
        self.actions: NDArray[np.int32] = np.frombuffer(self.engine.memory, np.int32, self.rows, memory["actions"][0])
        self._outputs: list[list[int]] = memory["outputs"]
        self._slot_refs: list[weakref.ref[NDArray[np.uint8]] | None] = [None] * len(self._outputs)
        self._requests = [b"%d\n" % slot for slot in range(len(self._outputs))]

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
            self.engine.receive(spin=self._spin)  # a step may still be writing it
            slot_bytes = slot_bytes.copy()
        elif copy:
            self._slot_refs[slot] = weakref.ref(slot_bytes)  # every view of it keeps it alive
        return Step(*[np.ndarray(shape, dtype, slot_bytes, offset) for shape, dtype, offset in self._fields])

    def observation(self, arrays: Step) -> Any:
        """Returns the observations of all rows."""
        if not self.uses_placements:
            return arrays.state
        observation = {"state": arrays.state, "action_mask": arrays.mask, "features": arrays.features}
        return {**observation, "boards": arrays.boards} if arrays.boards.size else observation

    def info(self, arrays: Step) -> dict[str, NDArray[Any]]:
        """Returns the infos of all rows."""
        info: dict[str, NDArray[Any]] = dict(zip(self._measure_names, arrays.measures.T, strict=True))
        info.update(score=arrays.scores, outcome=arrays.outcomes, seed=arrays.seeds)
        if self.agents > 1:
            info["ready"] = arrays.ready
        if self.uses_placements:
            info["action_mask"] = arrays.mask
        return info

    def split_options(self, options: Mapping[str, Any] | None, *known: str) -> tuple[Any, list[str]]:
        """Returns the settings among a reset's options, or None, and the keys that are neither those nor known."""
        names = self.engine.shape["settings"] or []
        options = {key: value for key, value in (options or {}).items() if key not in known}
        settings = options.pop("settings", None)
        loose = {name: options.pop(name) for name in names if name in options}
        if loose and isinstance(settings, Sequence):
            settings = [{**(each or {}), **loose} for each in settings]
        elif loose:
            settings = {**(settings or {}), **loose}
        choices = ", ".join(["settings", *known, *names])
        return settings, [f"reset has no option {key!r}; choose from: {choices}" for key in options]

    def reset(
        self, slot: int, seeds: list[int | None], chosen: list[bool] | None = None, settings: list[Settings | None] | None = None
    ) -> None:
        """Each list has an entry for each game."""
        formatted = [None if each is None else format_settings(each) for each in settings] if settings else None
        checked = list(map(check_seed, seeds))
        answer = self.engine.call(type="reset", slot=slot, seeds=checked, chosen=chosen, game_settings=formatted)
        for warning in answer["warnings"] if answer else []:
            warnings.warn(warning, stacklevel=3)
        self.started = True
        self._show()

    def step(self, slot: int) -> None:
        self.start_step(slot)
        self.finish_step()

    def start_step(self, slot: int) -> None:
        """Plays `actions`. The slot can be read at once, and its arrays have their values after `finish_step`."""
        self.engine.send(self._requests[slot])

    def finish_step(self) -> None:
        self.engine.receive(spin=self._spin)
        self._show()

    def note_truncation(self) -> None:
        """Warns, once, if it is the default limit that has ended an episode."""
        if self._warns_of_limit:
            self._warns_of_limit = False
            message = f"an episode was truncated at the default {DEFAULT_MAX_TICKS} ticks; set max_ticks, or None for no limit"
            warnings.warn(message, stacklevel=3)

    def get_state(self, game: int) -> State:
        saved = self.engine.call(type="save", index=game)
        return State(saved["id"], saved.get("journal") or saved["no_journal"])

    def set_state(self, slot: int, game: int, state: State, seed: int | None) -> None:
        if not isinstance(state, State):
            raise TypeError(f"a state comes from get_state, and this is a {type(state).__name__}")
        request = {"type": "restore", "slot": slot, "index": game, "id": state._id, "reseed": check_seed(seed)}
        if self.engine.call(**request):  # it has no copy
            self.engine.call(**request, journal=state._checked_journal())
        self._show()

    def copy_states(self, slot: int, sources: list[int], targets: list[int], seeds: list[int] | None) -> None:
        self.engine.call(type="copy", slot=slot, sources=sources, targets=targets, reseeds=seeds)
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


def row_of(observations: Any, row: Any) -> Any:
    """Returns a copy of one agent's observation."""
    if isinstance(observations, dict):
        return {key: values[row].copy() for key, values in observations.items()}
    return observations[row].copy()


def _state_space(shape: dict[str, Any], picture: tuple[int, int, int] | None) -> spaces.Box:
    if shape["bytes"]:
        return spaces.Box(0, shape["high"], picture or (shape["bytes"],), np.uint8)
    if shape["names"]:
        return _unbounded((shape["floats"],))
    return spaces.Box(-1, 1, (shape["floats"],), np.float32)


def _unbounded(shape: tuple[int, ...]) -> spaces.Box:
    limit = float(np.finfo(np.float32).max)
    return spaces.Box(-limit, limit, shape, np.float32)
