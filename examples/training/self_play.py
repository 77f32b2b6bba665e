"""Learns Blocks' versus by self-play alone, with an evolution strategy, and measures it against dt20, which it never trains on.

In each game one seat has the weights plus some noise, and the other has them minus the same noise. The weights then move toward
the winners. It writes self_play.json and self_play.png. Then:

    playfield run blocks --set mode=versus --bot self_play.json --bot dt20 --games 200
    playfield play blocks --set mode=versus --bot self_play.json
"""

import argparse
import time
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from numpy.typing import NDArray

from playfield.policy import export

Floats = NDArray[np.float32]

FEATURES = 9
GAMES = 256


def make_games(count: int, **options: Any) -> Any:
    return gymnasium.make_vec("playfield:playfield/Blocks-v0", count, mode="versus", actions="placements", threads=1, **options)


def play(envs: Any, weights: Floats, seed: int) -> NDArray[np.int64]:
    """Plays one game with each row of weights, and returns the outcomes: 1, -1, or 0 for a draw."""
    observation, _ = envs.reset(seed=seed)
    outcomes, playing = np.zeros(envs.num_envs, np.int64), np.ones(envs.num_envs, bool)
    while playing.any():
        values = (observation["features"] @ weights[:, :, None])[:, :, 0]
        actions = np.where(observation["action_mask"], values, -np.inf).argmax(axis=1)
        observation, _, terminated, truncated, info = envs.step(actions)
        outcomes[playing] = info["outcome"][playing]
        playing &= ~(terminated | truncated)
    return outcomes


def win_rate(weights: Floats, games: int, seed: int) -> float:
    envs = make_games(games, opponent="dt20")
    outcomes = play(envs, np.tile(weights, (games, 1)), seed)
    envs.close()
    return float(np.mean(outcomes == 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    random = np.random.default_rng(args.seed)
    envs = make_games(2 * GAMES, self_play=True)
    weights = np.zeros(FEATURES, np.float32)
    curve, started = [], time.monotonic()
    for generation in range(1, args.generations + 1):
        noise = random.standard_normal((GAMES, FEATURES), np.float32)
        noise = np.stack([noise, -noise], axis=1).reshape(-1, FEATURES)  # a game's seats are neighbouring rows
        outcomes = play(envs, weights + noise, int(random.integers(2**40)))
        rate = np.interp(generation, [1, args.generations], [3, 0.5])
        weights += rate * (outcomes @ noise) / len(noise)
        if generation in (1, 2, 3) or generation % 5 == 0:
            curve.append(((time.monotonic() - started) / 60, 100 * win_rate(weights, 100, int(random.integers(2**40)))))
            print(f"generation {generation}, after {curve[-1][0]:.1f} minutes: wins {curve[-1][1]:.0f}% against dt20", flush=True)

    network = torch.nn.Linear(FEATURES, 1, bias=False)
    network.weight.data = torch.from_numpy(weights[None])
    export([network], envs, "self_play.json")
    envs.close()

    plt.plot(*zip(*curve, strict=True))
    plt.axhline(50, color="grey", linestyle="--")
    plt.gca().set(xlabel="Minutes", ylabel="Wins against dt20, of 100", title="Self-play in versus", ylim=(0, 100))
    plt.savefig("self_play.png", dpi=90)
    games = 1000
    won = win_rate(weights, games, 2**41)  # above every seed of the training
    print(f"On fresh seeds it wins {100 * won:.1f} ± {196 * (won * (1 - won) / games) ** 0.5:.1f}% of {games} games against dt20")


if __name__ == "__main__":
    main()
