"""Measures the environments by the wall clock: python python/bench.py [NAME...]."""

import sys
import time
from typing import Any

import gymnasium
import numpy as np

import playfield  # noqa: F401 - it registers the environments

SECONDS = 3


def vector(name: str, games: int, **options: Any) -> float:
    envs = gymnasium.make_vec(f"playfield/{name}-v0", games, **options)
    envs.reset(seed=0)
    actions = np.stack([envs.action_space.sample() for _ in range(251)]).astype(np.int32)
    for row in actions:  # warm up until the games are at different points of their episodes
        envs.step(row)
    steps = 0
    began = time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        _ = envs.step(actions[steps % len(actions)])  # kept during the next step, as a training loop would keep it
        steps += 1
    return steps * games / (time.perf_counter() - began)


def single(name: str, **options: Any) -> float:
    env = gymnasium.make(f"playfield/{name}-v0", **options)
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(10_007)]
    steps = 0
    began = time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        if any(env.step(actions[steps % len(actions)])[2:4]):
            env.reset()
        steps += 1
    return steps / (time.perf_counter() - began)


BENCHMARKS = {
    "vector": lambda: vector("Blocks", 4096, threads=1),
    "vector-2": lambda: vector("Blocks", 4096, threads=2),
    "vector-default": lambda: vector("Blocks", 4096),
    "self-play": lambda: vector("Blocks", 4096, threads=1, mode="versus", self_play=True),
    "single": lambda: single("Blocks"),
    "placements": lambda: single("Blocks", actions="placements"),
    "blocks-rgb": lambda: single("Blocks", observation="rgb"),
    "shooter-rgb": lambda: single("Shooter", observation="rgb"),
    "rings-rgb": lambda: single("Rings", observation="rgb"),
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or BENCHMARKS:
        print(f"{chosen}: {BENCHMARKS[chosen]():.0f} steps/s", flush=True)
