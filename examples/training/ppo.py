"""Learns to play Shooter with Stable-Baselines3's PPO, and compares it with random play on fresh seeds.

It writes ppo.png, and ppo.replay.json for `playfield view`.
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
from stable_baselines3.common.vec_env import VecNormalize

import playfield
from playfield.sb3 import PlayfieldVecEnv

GAME = "playfield/Shooter-v0"
OPTIONS: dict[str, Any] = {"frame_skip": 6, "max_ticks": 10_800}


def evaluate(name: str, policy: Callable[[Any], Any], games: int = 50) -> float:
    """Prints a policy's mean score with its 95% interval, and records its last game."""
    env = gymnasium.make(GAME, **OPTIONS).unwrapped
    assert isinstance(env, playfield.PlayfieldEnv)
    scores = []
    for seed in range(10**6, 10**6 + games):
        observation, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(policy(observation))
        scores.append(info["score"])
    env.save_recording(f"{name}.replay.json")
    env.close()
    print(f"{name}: {np.mean(scores):.0f} ± {1.96 * np.std(scores, ddof=1) / games**0.5:.0f} points")
    return float(np.mean(scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=4)
    minutes = parser.parse_args().minutes

    torch.set_num_threads(1)  # the network is too small to gain from more
    envs = PlayfieldVecEnv("shooter", 16, **OPTIONS)
    scaled = VecNormalize(envs, norm_obs=False)  # normalises the rewards, which come in hundreds
    model = PPO("MlpPolicy", scaled, n_steps=256, batch_size=512, n_epochs=4, learning_rate=1e-3, ent_coef=0.01, seed=0)
    curve, started = [], time.monotonic()
    while (elapsed := (time.monotonic() - started) / 60) < minutes:
        model.learn(20_000, reset_num_timesteps=False)
        curve.append((elapsed, np.mean([episode["r"] for episode in model.ep_info_buffer or [{"r": 0}]])))
        print(f"{model.num_timesteps} steps: {curve[-1][1]:.0f} points", flush=True)
    envs.close()

    random = np.random.default_rng(0)
    baseline = evaluate("random", lambda _: random.integers(18))
    evaluate("ppo", lambda observation: model.predict(observation)[0])
    plt.plot(*zip(*curve, strict=True), label="PPO, over its last 100 games")
    plt.axhline(baseline, color="grey", linestyle="--", label="random play")
    plt.gca().set(xlabel="Minutes", ylabel="Points", title="PPO on Shooter", ylim=0)
    plt.legend()
    plt.savefig("ppo.png", dpi=90)


if __name__ == "__main__":
    main()
