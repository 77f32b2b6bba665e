"""A game for several as an environment with PettingZoo's parallel API."""

from __future__ import annotations

import copy
import functools
import os
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from playfield._batch import RENDER_MODES
from playfield._checks import check_seed
from playfield._onegame import OneGame
from playfield._state import State

if TYPE_CHECKING:
    Base = object
else:
    try:  # PettingZoo's wrappers insist on its class
        from pettingzoo import ParallelEnv as Base
    except ImportError:
        Base = object

ByAgent = dict[str, Any]


class PlayfieldParallelEnv(Base):
    """One game with an agent in every seat. A copy or a pickle of it has the game in play."""

    def __init__(self, game: str | os.PathLike[str], **options: Any) -> None:
        self._constructor = functools.partial(type(self), game, **options)
        self._game = OneGame(game, True, options)
        self._batch = batch = self._game.batch
        self.render_mode = batch.render_mode
        self.metadata = {"name": "playfield", "render_modes": RENDER_MODES, "render_fps": batch.fps, "is_parallelizable": True}
        self.possible_agents = [f"player_{seat}" for seat in range(batch.agents)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: copy.deepcopy(batch.observation_space) for agent in self.possible_agents}
        self.action_spaces = {agent: copy.deepcopy(batch.action_space) for agent in self.possible_agents}
        self.action_names, self.observation_names = batch.action_names, batch.observation_names

    def __reduce__(self) -> tuple[Any, ...]:
        return self._constructor, (), self._game.state_to_pickle()

    def __setstate__(self, state: State) -> None:
        self.set_state(state)

    @property
    def unwrapped(self) -> PlayfieldParallelEnv:
        return self

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        """As for a single environment, but an unknown option only warns, since PettingZoo's API requires that."""
        settings, mistakes = self._batch.split_options(options)
        for mistake in mistakes:
            warnings.warn(mistake, stacklevel=2)
        self._game.reset(check_seed(seed), settings, np.random.default_rng())
        return self._observe()

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Takes an action for every agent. That of one whose info says that it is not ready has no effect."""
        if not self.agents:
            raise gymnasium.error.ResetNeeded("call reset first, and again once the game has ended")
        if set(actions) != set(self.agents):
            raise ValueError(f"actions are a dict with the keys {self.agents}, not {list(actions)}")
        self._batch.actions[:] = [self._game.check_action(actions[agent]) for agent in self.agents]
        self._game.step()
        arrays = self._game.arrays
        rewards, terminated, truncated = (
            dict(zip(self.agents, each.tolist(), strict=True)) for each in (arrays.rewards, arrays.terminated, arrays.truncated)
        )
        observations, infos = self._observe()
        return observations, rewards, terminated, truncated, infos

    def _observe(self) -> tuple[ByAgent, ByAgent]:
        """Returns every agent's observation and info, and notes whether they are still playing."""
        arrays = self._game.arrays
        self.agents = [] if arrays.terminated[0] or arrays.truncated[0] else list(self.possible_agents)
        seen = {agent: self._game.observe(seat) for seat, agent in enumerate(self.possible_agents)}
        return {agent: pair[0] for agent, pair in seen.items()}, {agent: pair[1] for agent, pair in seen.items()}

    def get_state(self) -> State:
        """Returns the game as it stands, for `set_state`."""
        return self._game.get_state()

    def set_state(self, state: State, *, seed: int | None = None) -> tuple[ByAgent, ByAgent]:
        """Goes to a state, and returns its observations and infos. A seed replaces whatever chance has yet to decide."""
        self._game.set_state(state, seed)
        return self._observe()

    def render(self) -> Any:
        return self._batch.picture(0) if self.render_mode == "rgb_array" else None

    def save_recording(self, path: str | os.PathLike[str], *, previous: bool = False) -> None:
        """Saves the episode so far, or the one before the last reset, for `playfield view`."""
        self._batch.save_recording(path, 0, previous)

    def close(self) -> None:
        self._batch.engine.close()
