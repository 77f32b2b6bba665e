"""One game as a Gymnasium environment."""

from __future__ import annotations

import functools
import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playfield._batch import RENDER_MODES
from playfield._checks import check_seed
from playfield._onegame import OneGame
from playfield._state import State


class PlayfieldEnv(gymnasium.Env[Any, Any]):
    """One game. A copy or a pickle of it has the game in play."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012 - Gymnasium declares it as a plain dict

    def __init__(self, game: str | os.PathLike[str] | None = None, render_mode: str | None = None, **options: Any) -> None:
        self._constructor = functools.partial(type(self), game, render_mode, **options)
        self._game = OneGame(game, False, {"render_mode": render_mode, **options})
        self._batch = batch = self._game.batch
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": batch.fps}
        self.observation_space, self.action_space = batch.observation_space, batch.action_space
        self.action_names, self.observation_names = batch.action_names, batch.observation_names

    def __reduce__(self) -> tuple[Any, ...]:
        return self._constructor, (), {"spec": self.spec, "_np_random": self._np_random, "state": self._game.state_to_pickle()}

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        if state := pickled.pop("state", None):
            self.set_state(state)
        vars(self).update(pickled)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts the same game as `playfield run --seed`. With no seed, it derives one from the last seed given.

        The options are settings for this episode and the later ones.
        """
        seed = check_seed(seed)
        settings, mistakes = self._batch.split_options(options)
        if mistakes:
            raise ValueError(mistakes[0])
        super().reset(seed=seed)
        self._game.reset(seed, settings, self.np_random)
        return self._game.observe(0)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        game = self._game
        self._batch.actions[0] = game.check_action(action)
        game.step()
        observation, info = game.observe(0)
        arrays = game.arrays
        return observation, arrays.rewards.item(), arrays.terminated.item(), arrays.truncated.item(), info

    def get_state(self) -> State:
        """Returns the game as it stands, for `set_state`."""
        return self._game.get_state()

    def set_state(self, state: State, *, seed: int | None = None) -> tuple[Any, dict[str, Any]]:
        """Goes to a state, and returns its observation and info. A seed replaces whatever chance has yet to decide."""
        self._game.set_state(state, seed)
        return self._game.observe(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions can be played, under the method name that maskable algorithms look for."""
        return self._game.arrays.mask[0].astype(bool) if self._batch.uses_placements else np.ones(len(self.action_names), bool)

    def render(self) -> Any:
        return self._batch.picture(0) if self.render_mode == "rgb_array" else None

    def save_recording(self, path: str | os.PathLike[str], *, previous: bool = False) -> None:
        """Saves the episode so far, or the one before the last reset, for `playfield view`."""
        self._batch.save_recording(path, 0, previous)

    def close(self) -> None:
        self._batch.engine.close()
