"""The adapter for Stable-Baselines3, which is too large to install here. Its base class has a stand-in."""

import importlib
import sys
import types

import numpy as np
from helpers import make


class VecEnv:
    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs = num_envs
        self._reset_seeds()
        self._reset_options()

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _reset_options(self):
        self._options = [{}] * self.num_envs


def test_an_ended_game_starts_again_in_the_same_step(monkeypatch):
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", types.SimpleNamespace(VecEnv=VecEnv))
    envs = importlib.import_module("playfield.sb3").PlayfieldVecEnv("blocks", 2, max_episode_steps=15)
    envs._seeds, envs._options = [3, 4], [{"level": 2}] * 2
    singles = [make(level=2, max_episode_steps=15) for _ in range(2)]
    assert np.array_equal(envs.reset(), [env.reset(seed=3 + i)[0] for i, env in enumerate(singles)])
    endings = set()
    for _ in range(40):
        envs.step_async(np.array([4, 0]))
        for env, action, observation, reward, done, info in zip(singles, (4, 0), *envs.step_wait(), strict=True):
            expected, expected_reward, terminated, truncated, expected_info = env.step(action)
            assert (reward, done) == (expected_reward, terminated or truncated) and expected_info.items() <= info.items()
            if done:
                assert np.array_equal(info["terminal_observation"], expected) and info["episode"]["r"] == info["score"]
                endings.add((action, info["TimeLimit.truncated"]))
                expected = env.reset()[0]
            assert np.array_equal(observation, expected)
    assert endings == {(4, False), (0, True)}
