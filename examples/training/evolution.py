"""Learns to play Blocks' research game from zero weights by an evolution strategy, and scores it on a 10x10 well.

To the game's nine features it adds its own, which say whether each piece has a place where it would leave no hole. It trains in
lower wells, where games end sooner and so tell more.

It writes evolution.npy and evolution.png. This file is also a bot that plays with those weights:

    playfield play blocks --set mode=research --set height=10 --set speed=5 --bot evolution.py
"""

import argparse
import functools
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playfield.policy import as_bot

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("evolution.npy")
FEATURES = 9 + 12
PAIRS = 128
STEPS = 400
# Each stage's well, its share of the generations, and its first and last learning rates.
STAGES = [(6, 0.25, 6.0, 4.0), (7, 0.45, 3.0, 1.5), (8, 0.3, 0.8, 0.1)]


def make_games(count: int, height: int) -> Any:
    return gymnasium.make_vec("playfield:playfield/Blocks-v0", count, mode="research", height=height, actions="placements",
                              boards=True, autoreset_mode="SameStep", threads=1)


def surface_features(boards: NDArray[np.uint8]) -> Floats:
    """Returns a column of features for each board."""
    rows = boards.shape[1]
    # Read as a binary number, a column has as many digits as it is high.
    digits = np.kron(2.0 ** np.arange(rows), np.eye(10)).astype(np.float32)
    heights = np.frexp(digits @ boards.reshape(len(boards), -1).astype(np.float32).T)[1].astype(np.int8)
    step = np.diff(heights, axis=0)
    room = np.maximum(heights[1:], heights[:-1]) <= rows - 2
    flat, up, down, up_two, down_two = (room & (step == size) for size in (0, 1, -1, 2, -2))

    def count(*places: NDArray[np.bool_]) -> NDArray[np.int8]:
        return functools.reduce(np.add, (each.sum(axis=0, dtype=np.int8) for each in places))

    o = count(flat)
    s, z = count(down, flat[:-1] & up[1:]), count(up, down[:-1] & flat[1:])
    j, l = o + count(up_two), o + count(down_two)  # noqa: E741 - the piece's name
    edges = np.stack([step[0], -step[-1]])
    return np.array([
        o > 0, count(np.stack([s, z]) > 0), count(np.stack([j, l]) > 0),
        o > 1, count(np.stack([s, z]) > 1), count(np.stack([j, l]) > 1),
        o, count(up, down), count(up_two, down_two),
        count(edges > 0), count(edges == 0), count(edges < -1),
    ], np.float32)


def choose(observation: dict[str, Any], weights: Floats) -> NDArray[np.intp]:
    """Returns each game's best placement, by its own row of weights."""
    boards = observation["boards"]
    surface = surface_features(boards.reshape(-1, *boards.shape[2:])).reshape(-1, *boards.shape[:2])
    values = (observation["features"] @ weights[:, :9, None])[:, :, 0] + np.einsum("fgp,gf->gp", surface, weights[:, 9:])
    return np.where(observation["action_mask"], values, -np.inf).argmax(axis=1)


def train(generations: int, seed: int) -> tuple[Floats, dict[int, list[tuple[float, float]]]]:
    """Returns the weights, and for each well the minutes and the lines for each lost game."""
    random = np.random.default_rng(seed)
    weights = np.zeros(FEATURES, np.float32)
    curves: dict[int, list[tuple[float, float]]] = {}
    started = time.monotonic()
    for height, share, first_rate, last_rate in STAGES:
        envs = make_games(2 * PAIRS, height)
        observation, _ = envs.reset(seed=int(random.integers(2**40)))
        for rate in np.linspace(first_rate, last_rate, round(generations * share)):
            noise = random.standard_normal((PAIRS, FEATURES), np.float32)
            noise = np.concatenate([noise, -noise])
            lines, losses = 0.0, np.zeros(2 * PAIRS)
            for _ in range(STEPS):
                observation, reward, lost, _, _ = envs.step(choose(observation, weights + noise))
                lines, losses = lines + reward.sum(), losses + lost
            weights -= rate * (losses @ noise) / max(losses.sum(), 1)  # down the gradient of the logarithm of the losses
            curves.setdefault(height, []).append(((time.monotonic() - started) / 60, lines / max(losses.sum(), 1)))
            print("{} rows, after {:.1f} minutes: {:.0f} lines a game".format(height, *curves[height][-1]), flush=True)
        envs.close()
    return weights, curves


def evaluate(weights: Floats, games: int) -> NDArray[np.int64]:
    """Returns the lines of whole games on a 10x10 well. Every game that is begun counts, or the long ones would be missed."""
    envs = make_games(min(games, 64), 10)
    observation, _ = envs.reset(seed=2**41)  # above every seed of the training
    rows = np.tile(weights, (envs.num_envs, 1))
    lines, counted, begun, results = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool), envs.num_envs, []
    while counted.any():
        observation, reward, lost, _, _ = envs.step(choose(observation, rows))
        lines += reward
        for game in np.flatnonzero(lost & counted):
            results.append(lines[game])
            lines[game], counted[game] = 0, begun < games
            begun += 1
    envs.close()
    return np.array(results, np.int64)


def main() -> None:
    import matplotlib.pyplot as plt  # the bot does not need it

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=200)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    weights, curves = train(args.generations, args.seed)
    np.save(WEIGHTS, weights)
    for height, curve in curves.items():
        plt.semilogy(*zip(*curve, strict=True), label=f"{height} rows")
    plt.gca().set(xlabel="Minutes", ylabel="Lines a game, with noise in the weights",
                  title="An evolution strategy on the research game")
    plt.legend()
    plt.savefig("evolution.png", dpi=90)
    lines = evaluate(weights, args.games)
    margin = 1.96 * lines.std(ddof=1) / len(lines) ** 0.5
    print(f"10x10, on fresh seeds: {lines.mean():.0f} ± {margin:.0f} lines over {len(lines)} games")


if __name__ == "__main__":
    main()
else:
    saved = np.load(WEIGHTS)[None]
    MLPlay = as_bot(lambda seen: choose({key: array[None] for key, array in seen.items()}, saved)[0],
                    actions="placements", boards=True)
