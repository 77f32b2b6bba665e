"""Many games as one native vector environment."""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from playfield._batch import RENDER_MODES, Batch, Settings, Step, row_of
from playfield._checks import check_choice, check_int, check_seed, format_settings
from playfield._state import State

# What call and get_attr give unchanged for every environment.
SHARED_ATTRIBUTES = ("action_names", "observation_names", "render_mode", "metadata", "spec")


class PlayfieldVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games, stepped in one call. A copy or a pickle of it has the games in play.

    With self_play, each seat is one environment, and the seats of a game are next to each other.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str | os.PathLike[str] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        *,
        self_play: bool = False,
        **options: Any,
    ) -> None:
        arguments = num_envs, game, autoreset_mode, max_episode_steps
        self._constructor = functools.partial(type(self), *arguments, self_play=self_play, **options)
        check_choice("self_play", self_play, [False, True])
        self._mode = AutoresetMode(autoreset_mode)
        control: dict[str, Any] = {"manual": self._mode != AutoresetMode.NEXT_STEP, "self_play": bool(self_play)}
        if max_episode_steps is not None:
            control["max_steps"] = check_int("max_episode_steps", max_episode_steps, 1)
            options.setdefault("max_ticks", None)
        own_settings = options.pop("settings") if isinstance(options.get("settings"), Sequence) else None
        if own_settings:
            options["settings"] = _common_settings(own_settings)
        self._batch = batch = Batch(num_envs, control, game, **options)
        self.num_envs = batch.rows
        self.render_mode = batch.render_mode
        self.metadata = {**self.metadata, "render_fps": batch.fps, "autoreset_mode": self._mode}
        self.single_observation_space, self.single_action_space = batch.observation_space, batch.action_space
        self.observation_space = batch_space(batch.observation_space, self.num_envs)
        self.action_space = batch_space(batch.action_space, self.num_envs)
        self.action_names, self.observation_names = batch.action_names, batch.observation_names
        self._all = np.ones(self.num_envs, bool)
        self._all.flags.writeable = False
        self._masks: NDArray[np.int8] = np.broadcast_to(np.int8(1), (self.num_envs, len(self.action_names)))
        if own_settings is not None:
            batch.reset(0, [0] * batch.games, settings=self._by_game("settings", own_settings))
            batch.started = False

    def __reduce__(self) -> tuple[Any, ...]:
        batch = self._batch
        states = [batch.get_state(game) for game in range(batch.games)] if batch.started and not batch.engine.closed else []
        return self._constructor, (), {"spec": self.spec, "_np_random": self._np_random, "states": states}

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        if states := pickled.pop("states", None):
            self.reset(seed=0)
            for game, state in enumerate(states):
                self.set_state(state, game * self._batch.agents)
        vars(self).update(pickled)

    def _by_game(self, name: str, values: Sequence[Any]) -> list[Any]:
        """Takes an entry for each environment, and returns one for each game."""
        agents = self._batch.agents
        values = list(values)
        if len(values) != self.num_envs:
            raise ValueError(f"a list of {name} needs {self.num_envs} entries, not {len(values)}")
        if any(values[seat::agents] != values[::agents] for seat in range(1, agents)):
            raise ValueError(f"in a list of {name}, the {agents} seats of each game need the same entry")
        return values[::agents]

    def _game_of(self, index: Any) -> int:
        if isinstance(index, (bool, np.bool_)):
            raise TypeError("an environment is named by its index, not by True or False")
        index = operator.index(index)
        if not 0 <= index < self.num_envs:
            raise ValueError(f"there is no environment {index}; they go from 0 to {self.num_envs - 1}")
        return int(index // self._batch.agents)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Game i gets seed + i, or its seed from a list.

        options["reset_mask"] selects the games to reset. The other options are settings, and options["settings"] may be a list.
        """
        batch = self._batch
        settings, mistakes = batch.split_options(options, "reset_mask")
        if mistakes:
            raise ValueError(mistakes[0])
        if settings is not None:
            settings = self._by_game("settings", settings) if isinstance(settings, Sequence) else [settings] * batch.games
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"a reset_mask is {self.num_envs} booleans")
        seeds: list[int | None] = [None] * batch.games
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=check_seed(seed))
            seeds = list(range(int(seed), int(seed) + batch.games))
        elif seed is not None:
            seeds = self._by_game("seeds", [check_seed(each) for each in (seed if np.iterable(seed) else [seed])])
        if not batch.started:
            drawn = self.np_random.integers(2**53, size=batch.games).tolist()
            seeds = [other if each is None else each for each, other in zip(seeds, drawn, strict=True)]
            chosen = self._all
        return self._observe(self._reset(seeds, chosen, settings), chosen.copy())

    def _reset(self, seeds: list[int | None], chosen: NDArray[np.bool_], settings: list[Settings | None] | None = None) -> Step:
        slot = self._batch.free_slot()
        self._batch.reset(slot, seeds, self._by_game("resets", chosen.tolist()), settings)
        return self._batch.read(slot)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        batch = self._batch
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ValueError(f"actions are {self.num_envs} whole numbers, not an array of {given.dtype} with shape {given.shape}")
        unsigned = given.astype(np.int64, copy=False).view(np.uint64)  # so that one pass finds the negative ones too
        if unsigned[unsigned.argmax()] >= len(self.action_names):
            raise ValueError(f"actions go from 0 to {len(self.action_names) - 1}, and these from {given.min()} to {given.max()}")
        self._check_started()
        batch.actions[:] = given
        slot = batch.free_slot()
        batch.start_step(slot)
        arrays = batch.read(slot)  # while the program works
        observation, info = self._observe(arrays, self._all)
        batch.finish_step()
        if np.count_nonzero(arrays.truncated):
            batch.note_truncation()
        if self._mode == AutoresetMode.SAME_STEP and (ended := arrays.terminated | arrays.truncated).any():
            final = np.full(self.num_envs, None, object)
            for i in np.flatnonzero(ended):
                final[i] = row_of(observation, i)
            final_info = {key: ended if key.startswith("_") else value for key, value in info.items()}
            observation, info = self._observe(self._reset([None] * batch.games, ended), self._all)
            info.update(final_obs=final, _final_obs=ended, final_info=final_info, _final_info=ended)
        return observation, arrays.rewards, arrays.terminated, arrays.truncated, info

    def _observe(self, arrays: Step, present: NDArray[np.bool_]) -> tuple[Any, dict[str, Any]]:
        """Returns the observations and the infos. `present` says which environments the infos are about."""
        if self._batch.uses_placements:
            self._masks = arrays.mask
        info = self._batch.info(arrays)
        return self._batch.observation(arrays), {**info, **{f"_{key}": present for key in info}}

    def _check_started(self) -> None:
        if not self._batch.started:
            raise gymnasium.error.ResetNeeded("call reset first")

    def get_state(self, index: int = 0) -> State:
        """Returns one environment's game as it stands, for `set_state`."""
        self._check_started()
        return self._batch.get_state(self._game_of(index))

    def set_state(self, state: State, index: int = 0, *, seed: int | None = None) -> tuple[Any, dict[str, Any]]:
        """Puts one environment's game in a state, and returns all observations and infos.

        A seed replaces whatever chance has yet to decide.
        """
        self._check_started()
        slot = self._batch.free_slot()
        self._batch.set_state(slot, self._game_of(index), state, seed)
        return self._observe(self._batch.read(slot), self._all)

    def copy_states(
        self, sources: ArrayLike, targets: ArrayLike | None = None, *, seed: int | Sequence[int] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Copies the games of some environments over those of others, and returns all observations and infos.

        The targets are indices or a mask, and all environments by default. One source serves for all. With a seed, copy i
        is reseeded with seed + i, or with its seed from a list.
        """
        self._check_started()
        to = np.arange(0, self.num_envs, self._batch.agents) if targets is None else np.atleast_1d(targets)
        if to.dtype == bool and to.shape == (self.num_envs,):
            to = np.flatnonzero(to)
        if np.ndim(sources) and np.shape(sources) != to.shape:
            raise ValueError(f"give one source, or one for each of the {len(to)} targets")
        pairs = [[self._game_of(index) for index in each.tolist()] for each in (np.broadcast_to(sources, to.shape), to)]
        if isinstance(seed, (int, np.integer)):
            seed = range(int(seed), int(seed) + len(to))
        seeds = None if seed is None else [check_seed(each) or 0 for each in seed]
        slot = self._batch.free_slot()
        self._batch.copy_states(slot, pairs[0], pairs[1], seeds)
        return self._observe(self._batch.read(slot), self._all)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Returns what each environment's method or attribute of that name would give, as Gymnasium's own vectors do."""
        each = range(self.num_envs)
        if name == "action_masks":
            return tuple(self.action_masks(*args, **kwargs))
        if name == "render":
            return self.render(*args, **kwargs) or (None,) * self.num_envs
        if name == "get_state":
            return tuple(self.get_state(i, *args, **kwargs) for i in each)
        if name in ("observation_space", "action_space"):
            return (getattr(self, f"single_{name}"),) * self.num_envs
        if name in SHARED_ATTRIBUTES:
            return (getattr(self, name),) * self.num_envs
        choices = ", ".join(["action_masks", "render", "get_state", "observation_space", "action_space", *SHARED_ATTRIBUTES])
        raise AttributeError(f"the games of a vector environment have no {name!r}; choose from: {choices}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call`, with no arguments."""
        return self.call(name)

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions can be played in each game."""
        return self._masks.astype(bool)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode != "rgb_array":
            return None
        return tuple(self._batch.picture(index // self._batch.agents) for index in range(self.num_envs))

    def save_recording(self, path: str | os.PathLike[str], index: int = 0, *, previous: bool = False) -> None:
        """Saves one game's episode so far, or the one before its last reset, for `playfield view`."""
        self._batch.save_recording(path, operator.index(index) // self._batch.agents, previous)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):  # Gymnasium also closes an environment whose constructor raised
            self._batch.engine.close()


def _common_settings(all_settings: Sequence[Settings]) -> Settings:
    """Returns what the games agree on, which is the environment's own and decides its spaces."""
    for settings in all_settings:
        format_settings(settings)
    return {name: value for name, value in all_settings[0].items() if all(each.get(name) == value for each in all_settings)}
