"""What the environments of one game share, whether they have one agent or several."""

from __future__ import annotations

import operator
import os
from typing import Any

import gymnasium
import numpy as np

from playfield._batch import Batch, Settings, row_of
from playfield._state import State


class OneGame:
    """A batch of one game, whose rows are copied out as each agent's observation and info."""

    def __init__(self, game: str | os.PathLike[str] | None, self_play: bool, options: dict[str, Any]) -> None:
        self.batch = Batch(None, {"manual": True, "self_play": self_play}, game, **options)
        self.arrays = self.batch.read(0, copy=False)
        self._observations = self.batch.observation(self.arrays)
        self._infos = self.batch.info(self.arrays)

    def reset(self, seed: int | None, settings: Settings | None, random: np.random.Generator) -> None:
        if seed is None and not self.batch.started:
            seed = int(random.integers(2**53))
        self.batch.reset(0, [seed], settings=[settings])

    def check_action(self, action: Any) -> int:
        count = len(self.batch.action_names)
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < count:
            raise ValueError(f"an action is a whole number from 0 to {count - 1}, not {action!r}")
        return number

    def step(self) -> None:
        """Plays the batch's actions."""
        self._check_started()
        self.batch.step(0)
        if self.arrays.truncated.item(0):
            self.batch.note_truncation()

    def observe(self, row: int) -> tuple[Any, dict[str, Any]]:
        info = {key: values.item(row) if values.ndim == 1 else values[row].copy() for key, values in self._infos.items()}
        if info["seed"] >= 2**63:  # Gymnasium's vectors put an int in an array of int64
            info["seed"] = np.uint64(info["seed"])
        return row_of(self._observations, row), info

    def get_state(self) -> State:
        self._check_started()
        return self.batch.get_state(0)

    def set_state(self, state: State, seed: int | None) -> None:
        started = self.batch.started
        if not started:
            self.batch.reset(0, [0])
        try:
            self.batch.set_state(0, 0, state, seed)
        except BaseException:
            self.batch.started = started
            raise

    def state_to_pickle(self) -> State | None:
        return self.get_state() if self.batch.started and not self.batch.engine.closed else None

    def _check_started(self) -> None:
        if not self.batch.started:
            raise gymnasium.error.ResetNeeded("call reset first")
