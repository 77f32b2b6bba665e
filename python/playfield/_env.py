"""One game as a Gymnasium environment."""

from __future__ import annotations

import functools
import operator
import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playfield._batch import RENDER_MODES, Batch, check_seed


class PlayfieldEnv(gymnasium.Env[Any, Any]):
    """One game. It pickles as its arguments, so a copy must be reset."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012 - Gymnasium declares it as a plain dict

    def __init__(self, game: str | os.PathLike[str] | None = None, render_mode: str | None = None, **options: Any) -> None:
        self._constructor = functools.partial(type(self), game, render_mode, **options)
        self._batch = batch = Batch(1, True, game, render_mode=render_mode, **options)
        self._arrays = batch.read(0, copy=False)
        self._started = False
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": batch.fps}
        self.observation_space, self.action_space = batch.observation_space, batch.action_space
        self.action_names, self.observation_names = batch.action_names, batch.observation_names

    def __reduce__(self) -> tuple[Any, ...]:
        return self._constructor, (), {"spec": self.spec}

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts the same game as `playfield run --seed`. With no seed, it derives one from the last seed given."""
        seed = check_seed(seed)
        super().reset(seed=seed)
        if seed is None and not self._started:
            seed = int(self.np_random.integers(2**53))
        self._batch.reset(0, [seed])
        self._started = True
        return self._observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.action_names):
            raise ValueError(f"an action is a whole number from 0 to {len(self.action_names) - 1}, not {action!r}")
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset before step")
        self._batch.actions[0] = number
        self._batch.step(0)
        observation, info = self._observe()
        arrays = self._arrays
        return observation, arrays.rewards.item(), arrays.terminated.item(), arrays.truncated.item(), info

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        arrays = self._arrays
        state = arrays.state[0].copy()
        info = {"score": arrays.scores.item()}
        if not self._batch.uses_placements:
            return state, info
        observation = {"state": state, "action_mask": arrays.mask[0].copy(), "features": arrays.features[0].copy()}
        return observation, {**info, "action_mask": arrays.mask[0].copy()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions can be played, under the method name that maskable algorithms look for."""
        return self._arrays.mask[0].astype(bool) if self._batch.uses_placements else np.ones(len(self.action_names), bool)

    def render(self) -> Any:
        return self._batch.picture(0) if self.render_mode == "rgb_array" else None

    def save_recording(self, path: str | os.PathLike[str], *, previous: bool = False) -> None:
        """Saves the episode so far, or the one before the last reset, for `playfield view`."""
        self._batch.save_recording(path, 0, previous)

    def close(self) -> None:
        self._batch.engine.close()
