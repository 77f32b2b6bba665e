"""The native vector environment as one of Stable-Baselines3's. Importing this needs that library."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from playfield._batch import row_of
from playfield._vector import PlayfieldVectorEnv

__all__ = ["PlayfieldVecEnv"]


class PlayfieldVecEnv(VecEnv):  # type: ignore[misc]
    """Many games, stepped in one call. The options are those of `gymnasium.make_vec`.

    An episode's last info has its "episode" statistics, so it needs no Monitor.
    """

    def __init__(self, game: str | os.PathLike[str], num_envs: int, **options: Any) -> None:
        self.env = PlayfieldVectorEnv(num_envs, game, AutoresetMode.DISABLED, **options)
        super().__init__(self.env.num_envs, self.env.single_observation_space, self.env.single_action_space)
        self._actions: Any = None
        self._returns = np.zeros(self.num_envs)
        self._lengths = np.zeros(self.num_envs, int)
        self._began = time.time()

    def reset(self) -> Any:
        """Game i gets the seed of `seed()` plus i. The options of `set_options()` are settings."""
        options = [dict(each) for each in self._options]
        settings = [{**each.pop("settings", {}), **each} or None for each in options]
        observations, info = self.env.reset(seed=self._seeds[0], options={"settings": settings})
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        self.reset_infos = _split(info)
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        infos, ended = _split(info), terminated | truncated
        self._returns += rewards
        self._lengths += 1
        if ended.any():
            for i in np.flatnonzero(ended):
                episode = {"r": float(self._returns[i]), "l": int(self._lengths[i]), "t": time.time() - self._began}
                infos[i].update(terminal_observation=row_of(observations, i), episode=episode)
                infos[i]["TimeLimit.truncated"] = bool(truncated[i])
            self._returns[ended], self._lengths[ended] = 0, 0
            observations, _ = self.env.reset(options={"reset_mask": ended})
        return observations, rewards.copy(), ended, infos

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return self.env_method(attr_name, indices=indices)

    def env_method(self, method_name: str, *method_args: Any, indices: Any = None, **method_kwargs: Any) -> list[Any]:
        values = self.env.call(method_name, *method_args, **method_kwargs)
        return [values[i] for i in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(f"the games have no attribute {attr_name!r} to set; give settings to set_options, and then reset")

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        """Says yes to Monitor, whose work this does."""
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[Any]:
        return self.env.call("render")

    def close(self) -> None:
        self.env.close()


def _split(info: dict[str, Any]) -> list[dict[str, Any]]:
    """Returns a dict of numbers for each environment."""
    keys = [key for key, values in info.items() if not key.startswith("_") and values.ndim == 1]
    return [dict(zip(keys, row, strict=True)) for row in zip(*(info[key].tolist() for key in keys), strict=True)]
