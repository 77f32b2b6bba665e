"""Trains Stable-Baselines3's PPO on 500 of Rings' hard generated levels, and counts how many others it finishes.

It writes unseen_levels.json and unseen_levels.png. Then:

    playfield play rings --set mode=random --set difficulty=hard --set start_level=1000 --bot unseen_levels.json
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from stable_baselines3 import PPO

from playfield.policy import export
from playfield.sb3 import PlayfieldVecEnv

LEVELS = 500
OPTIONS: dict[str, Any] = {"mode": "random", "difficulty": "hard", "frame_skip": 6, "max_ticks": 3600, "threads": 1}
REPORTS = 10


def finished(policy: Callable[[Any], Any], start_level: int, levels: int) -> float:
    """Plays each of the levels once, and returns the percentage that the policy finishes within a minute of play."""
    envs = gymnasium.make_vec("playfield/Rings-v0", levels, start_level=start_level, num_levels=levels, **OPTIONS)
    observations, _ = envs.reset(seed=0)
    won, playing = np.zeros(levels, bool), np.ones(levels, bool)
    while playing.any():
        observations, _, terminated, truncated, info = envs.step(policy(observations))
        won |= playing & (info["outcome"] == 1)
        playing &= ~(terminated | truncated)
    envs.close()
    return 100 * float(won.mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2_500_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    torch.set_num_threads(1)  # the network is too small to gain from more
    envs = PlayfieldVecEnv("rings", 128, num_levels=LEVELS, rewards={"progress": 20, "win": 2, "lives": 1}, **OPTIONS)
    model = PPO("MlpPolicy", envs, n_steps=64, batch_size=1024, n_epochs=3, gamma=0.98, gae_lambda=0.9, ent_coef=0.01,
                seed=args.seed, policy_kwargs={"activation_fn": torch.nn.ReLU})

    def policy(observations: Any) -> Any:
        return model.predict(observations)[0]

    minutes, seen, unseen, started = [], [], [], time.monotonic()
    for report in range(REPORTS):
        model.lr_schedule = lambda _, rate=1.5e-3 * (1 - report / REPORTS): rate
        model.learn(args.steps // REPORTS, reset_num_timesteps=False)
        minutes.append((time.monotonic() - started) / 60)
        seen.append(finished(policy, 0, 100))
        unseen.append(finished(policy, LEVELS, 100))
        print(f"After {minutes[-1]:.1f} minutes: {seen[-1]:.0f}% seen, {unseen[-1]:.0f}% unseen", flush=True)
    export(model, envs, "unseen_levels.json")
    envs.close()

    plt.plot(minutes, seen, label="100 levels of the training")
    plt.plot(minutes, unseen, label="100 other levels")
    plt.gca().set(xlabel="Minutes", ylabel="Levels finished", title="PPO on generated levels of Rings", ylim=(0, 100))
    plt.legend()
    plt.savefig("unseen_levels.png", dpi=90)

    random, names, levels = np.random.default_rng(0), envs.get_attr("action_names")[0], 1000
    forward = [names.index("right"), names.index("right+jump")]
    players: dict[str, Callable[[Any], Any]] = {
        "PPO, sampling its actions,": policy,
        "PPO's likeliest action, which the exported file takes,": lambda seen: model.predict(seen, deterministic=True)[0],
        "Running right and jumping at random": lambda seen: random.choice(forward, len(seen)),
    }
    for name, player in players.items():
        share = finished(player, 1000, levels)
        print(f"{name} finishes {share:.1f} ± {1.96 * (share * (100 - share) / levels) ** 0.5:.1f}% of {levels} fresh levels")


if __name__ == "__main__":
    main()
