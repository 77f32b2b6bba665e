"""Learns to play the research game on a 10x10 well, from zero weights, by the cross-entropy method.

It writes weights.json and cross_entropy.png. Then:

    playfield play blocks --set mode=research --set speed=5 --bot weights.json
"""

import argparse
import json
import time
from pathlib import Path

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import playfield  # noqa: F401 - it registers the environments

Floats = NDArray[np.float64]


def lines_per_game(weights: Floats, steps: int, height: int, seed: int) -> Floats:
    """Plays one game after another with each row of weights, and returns each row's mean lines per game."""
    envs = gymnasium.make_vec("playfield/Blocks-v0", len(weights), actions="placements", mode="research", height=height)
    observation, _ = envs.reset(seed=seed)
    columns = weights.astype(np.float32)[:, :, None]
    lines, games_lost = np.zeros(len(weights)), np.zeros(len(weights))
    for _ in range(steps):
        values = (observation["features"] @ columns)[:, :, 0]
        actions = np.where(observation["action_mask"], values, -np.inf).argmax(axis=1)
        observation, reward, terminated, _, _ = envs.step(actions)
        lines += reward
        games_lost += terminated
    envs.close()
    return lines / (games_lost + 1)  # the last game is unfinished


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=16)
    parser.add_argument("--population", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    random = np.random.default_rng(args.seed)
    mean, std = np.zeros(9), np.ones(9)
    curve, started = [], time.monotonic()
    for generation in range(args.generations):
        candidates = mean + std * random.standard_normal((args.population, 9))
        candidates /= np.linalg.norm(candidates, axis=1, keepdims=True)  # scaling a weight vector does not change its policy
        # A good player loses rarely, so later generations play for longer.
        steps = min(int(300 * 1.35**generation), 20_000)
        copies = 4
        scores = lines_per_game(candidates.repeat(copies, axis=0), steps, 10, int(random.integers(2**40)))
        scores = scores.reshape(-1, copies).mean(axis=1)
        elite = np.argsort(scores)[-max(args.population // 8, 2) :]
        mean = candidates[elite].mean(axis=0)
        std = np.sqrt(candidates[elite].var(axis=0) + 0.01 * max(1 - generation / (0.7 * args.generations), 0))
        curve.append((scores.mean(), scores[elite].mean()))
        print(f"generation {generation}: {scores.mean():.0f} lines a game, after {time.monotonic() - started:.0f} s", flush=True)
    Path("weights.json").write_text(json.dumps({"weights": mean.round(4).tolist()}) + "\n")

    plt.semilogy(np.maximum(curve, 0.1), label=["all tries", "the best eighth"])
    plt.gca().set(xlabel="Generation", ylabel="Lines a game, in training", title="Cross-entropy search on a 10x10 well")
    plt.legend()
    plt.savefig("cross_entropy.png", dpi=90)
    print("Judge it on fresh seeds: playfield run blocks --set mode=research --bot weights.json --games 500")


if __name__ == "__main__":
    main()
