"""Learns to place Blocks' pieces with Ray RLlib's PPO, whose games run in remote runners.

docs/clusters.md says how to start Ray, on one machine or on several. It writes rllib.json. Then:

    playfield run blocks --set mode=research --set height=10 --bot rllib.json --games 20
"""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from torch import nn

from playfield.policy import export

# With the module's name in the ID, each runner imports the package by itself.
GAME = "playfield:playfield/Blocks-v0"
OPTIONS: dict[str, Any] = {"mode": "research", "height": 10, "actions": "placements", "max_ticks": 500, "threads": 1}


class PlacementModule(TorchRLModule, ValueFunctionAPI):  # type: ignore[misc]
    """Scores each legal placement by its features, and values a state by its cells."""

    def setup(self) -> None:
        state = self.observation_space["state"]
        self.state_high = float(state.high.max())
        self.actor = nn.Linear(self.observation_space["features"].shape[1], 1, bias=False)
        nn.init.zeros_(self.actor.weight)
        self.critic = nn.Sequential(nn.Linear(state.shape[0], 64), nn.ReLU(), nn.Linear(64, 1))

    def _forward(self, batch: dict[str, Any], **_: Any) -> dict[str, Any]:
        observation = batch[Columns.OBS]
        logits = self.actor(observation["features"])[..., 0]
        # Minus infinity would make the entropy NaN.
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(observation["action_mask"] == 0, -1e9)}

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> Any:
        # The state travels as bytes, a quarter of the size of floats, and RLlib does not convert them.
        return self.critic(batch[Columns.OBS]["state"].float() / self.state_high)[..., 0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="a cluster's head, as HOST:PORT or auto; without it, Ray starts on this machine")
    parser.add_argument("--runners", type=int, default=2)
    parser.add_argument("--iterations", type=int, default=20)
    args = parser.parse_args()

    ray.init(address=args.address)
    algorithm = (
        PPOConfig()
        .environment(GAME, env_config=OPTIONS)
        .env_runners(num_env_runners=args.runners, num_envs_per_env_runner=16, gym_env_vectorize_mode="vector_entry_point")
        .rl_module(rl_module_spec=RLModuleSpec(module_class=PlacementModule))
        .training(train_batch_size_per_learner=4096, minibatch_size=512, num_epochs=2, lr=1e-2,
                  gamma=0.95, lambda_=0.9, use_kl_loss=False)
        .debugging(seed=0)
        .build_algo()
    )
    started = time.monotonic()
    for _ in range(args.iterations):
        runners = algorithm.train()["env_runners"]
        steps, lines = runners["num_env_steps_sampled_lifetime"], runners.get("episode_return_mean", np.nan)
        print(f"{steps:.0f} steps, after {time.monotonic() - started:.0f} s: {lines:.1f} lines a game", flush=True)

    actor = nn.Linear(9, 1, bias=False)
    actor.weight.data = torch.as_tensor(algorithm.learner_group.get_weights()["default_policy"]["actor.weight"])
    with gymnasium.make(GAME, **OPTIONS) as env:
        export([actor], env, "rllib.json")
    algorithm.stop()
    ray.shutdown()


if __name__ == "__main__":
    main()
