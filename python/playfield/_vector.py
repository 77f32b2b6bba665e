"""Many games as one native vector environment."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from playfield._batch import RENDER_MODES, Batch, Step, check_seed


class PlayfieldVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games, stepped in one call. It pickles as its arguments, so a copy must be reset."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str | os.PathLike[str] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self._constructor = functools.partial(type(self), num_envs, game, autoreset_mode, max_episode_steps, **options)
        self._mode = AutoresetMode(autoreset_mode)
        if max_episode_steps is not None:
            options["max_ticks"] = max_episode_steps * options.get("frame_skip", 1)
        self._batch = batch = Batch(num_envs, self._mode != AutoresetMode.NEXT_STEP, game, **options)
        self._started = False
        self.num_envs = batch.games
        self.render_mode = batch.render_mode
        self.metadata = {**self.metadata, "render_fps": batch.fps, "autoreset_mode": self._mode}
        self.single_observation_space, self.single_action_space = batch.observation_space, batch.action_space
        self.observation_space = batch_space(batch.observation_space, self.num_envs)
        self.action_space = batch_space(batch.action_space, self.num_envs)
        self.action_names, self.observation_names = batch.action_names, batch.observation_names
        self._all = np.ones(self.num_envs, bool)
        self._all.flags.writeable = False
        self._masks: NDArray[np.int8] = np.broadcast_to(np.int8(1), (self.num_envs, len(self.action_names)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._constructor, (), {"spec": self.spec}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Game i gets seed + i, or seed[i] from a list. options["reset_mask"] selects the games to reset."""
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=check_seed(seed))
            seeds = list(range(int(seed), int(seed) + self.num_envs))
        elif seed is not None:
            seeds = [check_seed(each) for each in (seed if np.iterable(seed) else [seed])]
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"a list of seeds, and a reset_mask of booleans, each need {self.num_envs} entries")
        if not self._started:
            drawn = self.np_random.integers(2**53, size=self.num_envs).tolist()
            seeds = [other if each is None else each for each, other in zip(seeds, drawn, strict=True)]
        arrays = self._reset(seeds, chosen)
        self._started = True
        return self._observation(arrays), self._info(arrays)

    def _reset(self, seeds: list[int | None], chosen: NDArray[np.bool_]) -> Step:
        slot = self._batch.free_slot()
        self._batch.reset(slot, seeds, chosen.tolist())
        return self._batch.read(slot)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        batch = self._batch
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ValueError(f"actions are {self.num_envs} whole numbers, not an array of {given.dtype} with shape {given.shape}")
        if given.min() < 0 or given.max() >= len(self.action_names):
            raise ValueError(f"actions go from 0 to {len(self.action_names) - 1}, and these from {given.min()} to {given.max()}")
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset before step")
        batch.actions[:] = given
        slot = batch.free_slot()
        batch.step(slot)
        arrays = batch.read(slot)
        observation, info = self._observation(arrays), self._info(arrays)
        if self._mode == AutoresetMode.SAME_STEP and (ended := arrays.terminated | arrays.truncated).any():
            final = np.full(self.num_envs, None, object)
            for i in np.flatnonzero(ended):
                final[i] = {k: v[i].copy() for k, v in observation.items()} if batch.uses_placements else observation[i].copy()
            fresh = self._reset([None] * self.num_envs, ended)
            final_info = {key: ended if key.startswith("_") else value for key, value in info.items()}
            observation, info = self._observation(fresh), self._info(fresh)
            info.update(final_obs=final, _final_obs=ended, final_info=final_info, _final_info=ended)
        return observation, arrays.rewards, arrays.terminated, arrays.truncated, info

    def _observation(self, arrays: Step) -> Any:
        if not self._batch.uses_placements:
            return arrays.state
        return {"state": arrays.state, "action_mask": arrays.mask, "features": arrays.features}

    def _info(self, arrays: Step) -> dict[str, Any]:
        info: dict[str, Any] = {"score": arrays.scores, "_score": self._all}
        if self._batch.uses_placements:
            self._masks = arrays.mask
            info.update(action_mask=arrays.mask, _action_mask=self._all)
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions can be played in each game."""
        return self._masks.astype(bool)

    def render(self) -> tuple[Any, ...] | None:
        return tuple(map(self._batch.picture, range(self.num_envs))) if self.render_mode == "rgb_array" else None

    def save_recording(self, path: str | os.PathLike[str], index: int = 0, *, previous: bool = False) -> None:
        """Saves one game's episode so far, or the one before its last reset, for `playfield view`."""
        self._batch.save_recording(path, index, previous)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):  # Gymnasium also closes an environment whose constructor raised
            self._batch.engine.close()
