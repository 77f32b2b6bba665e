"""Checks of the arguments that people give."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np


def check_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, (int, np.integer)) or not 0 <= int(seed) < 2**64:
        raise ValueError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r}")
    return int(seed)


def check_choice(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        raise ValueError(f"{name} cannot be {value!r}; choose from {', '.join(map(repr, choices))}")


def check_int(name: str, value: Any, minimum: int) -> int:
    if not isinstance(value, (int, float, np.integer)) or not minimum <= value < 2**31 or value != int(value):
        raise ValueError(f"{name} is a whole number from {minimum} up, not {value!r}")
    return int(value)


def _format_setting(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, (bool, np.bool_)) else str(value)


def format_settings(settings: object) -> list[str]:
    """Returns a game's settings as the program takes them."""
    if not isinstance(settings, Mapping):
        raise TypeError(f"settings are a dict of names and values, not {settings!r}")
    return [f"{name}={_format_setting(value)}" for name, value in settings.items()]


def check_rewards(rewards: object) -> dict[str, float] | None:
    if rewards is None:
        return None
    weights = list(rewards.values()) if isinstance(rewards, Mapping) else []
    if not isinstance(rewards, Mapping) or not weights or not all(isinstance(w, Real) and math.isfinite(w) for w in weights):
        raise ValueError(f'rewards are a dict of weights, such as {{"score": 1, "survival": 0.01}}, not {rewards!r}')
    return {str(term): float(weight) for term, weight in rewards.items()}


def check_names(name: str, names: Any) -> list[str] | None:
    if names is None:
        return None
    if isinstance(names, str) or not np.iterable(names) or not all(isinstance(each, str) for each in names):
        raise ValueError(f"{name} is the list that an earlier environment had under that name, not {names!r}")
    return list(names)
