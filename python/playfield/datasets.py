"""Recordings as the arrays that an environment would give, for behaviour cloning. See docs/datasets.md."""

from __future__ import annotations

import dataclasses
import enum
import json
import os
import subprocess
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playfield._checks import check_choice, check_int, check_names, check_rewards
from playfield._engine import PlayfieldError, find_program

__all__ = ["Dataset", "Fit", "load"]

_Path = str | os.PathLike[str]


class Fit(enum.IntEnum):
    """How well a row's action stands for what the player did."""

    EXACT = 0  # it leads to the same state
    EQUIVALENT = 1  # it leads to the same array and score, or as a placement to the same board
    NEAREST = 2  # it is the most like the player's keys, and leads somewhere else
    MISSING = 3  # no action stands for it, so the action is -1


@dataclasses.dataclass(frozen=True, eq=False)
class Dataset:
    """A row for each step: an observation, the action taken on it, and what followed."""

    observations: Any  # an array, or with placements a dict of them
    actions: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    episode_starts: NDArray[np.bool_]
    fit: NDArray[np.uint8]
    ticks: NDArray[np.int32]
    final_observations: Any  # a row for each episode
    action_names: list[str]
    observation_names: list[str] | None

    @property
    def exact(self) -> NDArray[np.bool_]:
        return np.equal(self.fit, Fit.EXACT)

    def __len__(self) -> int:
        return len(self.actions)


def load(
    paths: _Path | Iterable[_Path],
    *,
    observation: str = "array",
    size: tuple[int, int] | None = None,
    actions: str = "keys",
    boards: bool = False,
    frame_skip: int = 1,
    rewards: Mapping[str, float] | None = None,
    observation_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
    legacy_order: bool = False,
    player: int = 0,
    program: _Path | None = None,
) -> Dataset:
    """Returns one player's steps in recordings, each of which is an episode. The other arguments are an environment's.

    It warns if any row's fit is worse than EQUIVALENT.
    """
    check_choice("observation", observation, ["array", "rgb", "grey", "gray"])
    check_choice("actions", actions, ["keys", "placements"])
    check_choice("boards", boards, [False, True])
    if size is not None and (observation == "array" or np.shape(size) != (2,)):
        raise ValueError('size is (height, width), and goes with observation="rgb" or "grey"')
    rows, columns = (0, 0) if observation == "array" else [check_int("size", side, 1) for side in size or (210, 160)]
    options = {
        "pixels": {"width": columns, "height": rows, "grey": observation in ("grey", "gray")},
        "placements": actions == "placements",
        "boards": bool(boards),
        "frameSkip": check_int("frame_skip", frame_skip, 1),
        "rewards": check_rewards(rewards),
        "observationNames": check_names("observation_names", observation_names),
        "actionNames": check_names("action_names", action_names),
        "legacyOrder": bool(legacy_order),
        "player": check_int("player", player, 0),
    }
    files = [os.fspath(path) for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]
    if not files:
        raise ValueError("there are no recordings to load")
    picture = (rows, columns, 3 if observation == "rgb" else 1) if rows else None

    shape: dict[str, Any] = {}
    episodes = []
    notes: list[str] = []
    for file in files:
        own_shape, records = _run(find_program(program), file, options)
        notes += own_shape.pop("warnings") or []
        shape = shape or own_shape
        if own_shape != shape:
            raise ValueError(f"{file} has another game, observation or actions than {files[0]}; load them apart")
        episodes.append(np.frombuffer(records, _record_type(shape, picture)))
    data = _join(episodes, shape)
    for note in dict.fromkeys(notes + _notes_of_fit(data)):
        warnings.warn(note, stacklevel=2)
    return data


def _run(program: str, file: str, options: dict[str, Any]) -> tuple[dict[str, Any], memoryview]:
    """Returns the shape and the records of a recording, as package demo writes them."""
    try:
        done = subprocess.run(
            [program, "replay", "--arrays", "--", file], input=json.dumps(options).encode(), capture_output=True, check=False
        )
    except OSError as error:
        raise PlayfieldError(f"cannot start {program}: {error}") from error
    message = done.stderr.decode(errors="replace").strip()
    if done.returncode and "unknown flag --arrays" in message:
        raise PlayfieldError("the playfield program is older than this package; update it")
    if done.returncode:
        raise PlayfieldError(message or f"the program ended with status {done.returncode} while it read {file}")
    end = done.stdout.index(b"\n") + 1
    return json.loads(done.stdout[:end]), memoryview(done.stdout)[end:]


def _record_type(shape: dict[str, Any], picture: tuple[int, int, int] | None) -> np.dtype[np.void]:
    slots = shape["slots"]
    return np.dtype(
        [
            ("state", "u1", picture or (shape["bytes"],)) if shape["bytes"] else ("state", "<f4", (shape["floats"],)),
            ("action_mask", "i1", (slots,)),
            ("features", "<f4", (slots, shape["features"])),
            ("boards", "u1", (slots, *shape["board"])),
            ("tick", "<i4"),
            ("action", "<i4"),
            ("reward", "<f4"),
            ("fit", "u1"),
            ("terminated", "?"),
            ("truncated", "?"),
        ]
    )


def _join(episodes: list[NDArray[np.void]], shape: dict[str, Any]) -> Dataset:
    steps, ends = slice(-1), slice(-1, None)

    def column(name: str, rows: slice = steps) -> NDArray[Any]:
        return np.concatenate([episode[name][rows] for episode in episodes])

    def observations(rows: slice) -> Any:
        if not shape["slots"]:
            return column("state", rows)
        return {
            name: column(name, rows) for name in ["state", "action_mask", "features", *(["boards"] if shape["board"][0] else [])]
        }

    ticks = column("tick")
    return Dataset(
        observations=observations(steps),
        actions=column("action").astype(np.int64),
        rewards=column("reward"),
        terminated=column("terminated"),
        truncated=column("truncated"),
        episode_starts=ticks == 0,
        fit=column("fit"),
        ticks=ticks,
        final_observations=observations(ends),
        action_names=shape["actions"],
        observation_names=shape["names"],
    )


def _notes_of_fit(data: Dataset) -> list[str]:
    nearest, missing = (np.count_nonzero(data.fit == fit) for fit in (Fit.NEAREST, Fit.MISSING))
    note = f"of {len(data)} rows, {nearest} have only the nearest action, and {missing} have none, shown as -1; see Dataset.fit"
    return [note] if nearest or missing else []
