"""Writes the file of a network that Playfield runs itself; docs/policies.md gives the format."""

from __future__ import annotations

import base64
import json
import math
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

import gymnasium
import numpy as np

from playfield._batch import Batch
from playfield._checks import check_choice
from playfield._layers import Layer, convert

Shapes = dict[str, tuple[int, ...]]

# Wrappers that change what the policy sees or does in a way that the file cannot hold.
_CHANGES_PLAY = (
    "FrameStackObservation", "MaxAndSkipObservation", "DelayObservation", "TimeAwareObservation", "AtariPreprocessing",
    "StickyAction", "VecFrameStack", "MaxAndSkipEnv", "StickyActionEnv", "NormalizeObservation", "RescaleObservation",
)  # fmt: skip
_KEEPS_VALUES = ("FlattenObservation", "FilterObservation", "DtypeObservation", "ReshapeObservation")


class _Model(NamedTuple):
    layers: list[Layer]
    masked: bool
    policy: Any = None  # Stable-Baselines3's


def export(
    model: Any,
    env: Any,
    path: str | os.PathLike[str],
    *,
    inputs: str | Sequence[str] | None = None,
    masked: bool | None = None,
    scale: Any = None,
) -> None:
    """Writes a PyTorch Sequential, or a Stable-Baselines3 model, as a .json file that is a bot.

    `env` is the environment that it was trained in, with its wrappers. `inputs` names the parts of the observation that
    are joined for the first layer, where its size does not tell. `masked` says whether the choice keeps to legal
    placements. `scale` is a number, or one for each input, that the training code multiplied the inputs by.
    """
    if Path(path).suffix.lower() != ".json":
        raise ValueError(f"a network's file ends in .json, which {os.fspath(path)!r} does not")
    check_choice("masked", masked, [None, False, True])
    batch, normalizer = _unwrap(env, described=inputs is not None or scale is not None)
    _check_own_options(model, batch)
    found = _from_sb3(model) if hasattr(getattr(model, "policy", model), "observation_space") else _Model(convert(model), True)
    if masked and not batch.uses_placements:
        raise ValueError('masked goes with actions="placements"')
    linear = [layer for layer in found.layers if layer["type"] == "linear"]
    each_placement = batch.uses_placements and linear[-1]["outputs"] == 1
    if each_placement and masked is False:
        raise ValueError("a network that scores each placement is always masked")
    parts = _choose_inputs(batch, len(linear[0]["weight"]), each_placement, inputs)

    layers = _normalizing(normalizer or _own_normalizer(model), parts, each_placement)
    if found.policy is not None and _is_image(found.policy.observation_space):
        layers += _image_scaling(found.policy, parts, linear[0])
    if scale is not None:
        layers.append(_scaling(scale, _length(parts)))
    network = {
        **_header(batch),
        "inputs": list(parts),
        "each_placement": each_placement,
        "masked": batch.uses_placements and (found.masked if masked is None else bool(masked)),
        "layers": layers + found.layers,
    }
    _write_checked(json.dumps(network, indent=1, default=_encode) + "\n", Path(path), batch)


def _unwrap(env: Any, described: bool) -> tuple[Batch, Any]:
    """Returns an environment's batch, and its VecNormalize if it has one. A caller who has described the inputs knows best."""
    normalizer, given = None, env
    while not isinstance(batch := getattr(env, "__dict__", {}).get("_batch"), Batch):
        name = type(env).__name__
        sees = isinstance(env, (gymnasium.ObservationWrapper, gymnasium.vector.VectorObservationWrapper))
        if name in _CHANGES_PLAY or isinstance(env, (gymnasium.ActionWrapper, gymnasium.vector.VectorActionWrapper)):
            raise ValueError(f"the wrapper {name} cannot be exported; do its work in a function, and use as_bot")
        if sees and name not in _KEEPS_VALUES and not described:
            raise ValueError(f"the wrapper {name} changes the observation; say how with inputs= or scale=, or use as_bot")
        if name == "VecNormalize":
            normalizer = env
        inner = getattr(env, "__dict__", {})
        env = next((inner[key] for key in ("venv", "env", "_env") if key in inner), None) or next(
            iter(inner.get("envs", [])), None
        )
        if env is None:
            raise TypeError(f"env is a Playfield environment in this process, and this {type(given).__name__} holds none")
    return batch, normalizer


def _check_own_options(model: Any, batch: Batch) -> None:
    """Refuses an environment that differs from the one that a Stable-Baselines3 model still holds."""
    try:
        own, _ = _unwrap(getattr(model, "env", None), described=True)
    except TypeError:  # it holds none in this process
        return
    trained, given = _header(own)["options"], _header(batch)["options"]
    for name, value in trained.items():
        if given.get(name) != value:
            raise ValueError(f"the model was trained with {name}={value!r}, and env has {given.get(name)!r}")


def _from_sb3(model: Any) -> _Model:
    policy = getattr(model, "policy", model)
    name = type(policy).__name__
    if name in ("DQNPolicy", "MultiInputPolicy", "CnnPolicy") and type(getattr(policy, "q_net", None)).__name__ == "QNetwork":
        extractor, modules = policy.q_net.features_extractor, [policy.q_net.q_net]
    elif name.removeprefix("Maskable").removeprefix("MultiInput") in ("ActorCriticPolicy", "ActorCriticCnnPolicy"):
        extractor, modules = policy.pi_features_extractor, [policy.mlp_extractor.policy_net, policy.action_net]
    else:
        raise ValueError(f"{name} cannot be exported; the policies of PPO, A2C, DQN and MaskablePPO can. as_bot takes any policy")
    for part in extractor.extractors.values() if type(extractor).__name__ == "CombinedExtractor" else [extractor]:
        if type(part).__name__ not in ("FlattenExtractor", "Flatten"):
            raise ValueError(f"the features extractor {type(part).__name__} cannot be exported; use MlpPolicy, or as_bot")
    return _Model(convert(modules), name.startswith("Maskable"), policy)


def _own_normalizer(model: Any) -> Any:
    """Returns the VecNormalize that a model is attached to, if any."""
    normalizer = model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None
    # An on-policy model saves this only if it had one.
    if normalizer is None and hasattr(model, "rollout_buffer") and getattr(model, "_last_original_obs", None) is not None:
        raise ValueError("the model was trained under VecNormalize; give VecNormalize.load(FILE, venv) as env")
    return normalizer


def _length(parts: Shapes) -> int:
    return sum(map(math.prod, parts.values()))


def _choose_inputs(batch: Batch, width: int, each_placement: bool, inputs: str | Sequence[str] | None) -> Shapes:
    space = batch.observation_space
    spaces = space.spaces if isinstance(space, gymnasium.spaces.Dict) else {"state": space}
    shapes = {name: tuple(part.shape or ())[each_placement and name != "state" :] for name, part in spaces.items()}
    if inputs is not None:
        choices = [[inputs] if isinstance(inputs, str) else list(inputs)]
        for name in choices[0]:
            check_choice("inputs", name, list(shapes))
    elif each_placement:
        choices = [[name] for name in ("features", "boards") if name in shapes]
    else:
        choices = [["state"], list(shapes)] if len(shapes) > 1 else [["state"]]
    candidates = [{name: shapes[name] for name in choice} for choice in choices]
    fitting = [parts for parts in candidates if _length(parts) == width]
    if len(fitting) != 1:
        offered = ", ".join(f"{name} has {math.prod(shape)}" for name, shape in shapes.items())
        advice = "; name its inputs in order with inputs=" if len(shapes) > 1 else ""
        raise ValueError(f"the network takes {width} inputs, and in this environment {offered}{advice}")
    return fitting[0]


def _scaling(scale: Any, length: int) -> Layer:
    if np.size(scale) not in (1, length):
        raise ValueError(f"scale is one number, or one for each of the {length} inputs")
    return {"type": "scale", "mean": np.zeros(length), "weight": np.broadcast_to(np.ravel(scale), length)}


def _normalizing(normalizer: Any, parts: Shapes, each_placement: bool) -> list[Layer]:
    """Returns the layers that do what a VecNormalize does."""
    if normalizer is None or not normalizer.norm_obs:
        return []
    if each_placement:
        raise ValueError("VecNormalize treats each slot differently, so it cannot go with a network that scores each placement")
    statistics, limit = normalizer.obs_rms, float(normalizer.clip_obs)
    if isinstance(statistics, Mapping):
        if (left_out := [name for name in parts if name not in statistics and name in ("state", "features")]) or limit < 1:
            raise ValueError(f"VecNormalize can be exported only if it covers {left_out or 'all'}, with clip_obs of 1 or more")
        pairs = [
            (statistics[name].mean, statistics[name].var + normalizer.epsilon)
            if name in statistics
            else (np.zeros(shape), np.ones(shape))
            for name, shape in parts.items()
        ]
    else:
        pairs = [(statistics.mean, statistics.var + normalizer.epsilon)]
    mean, variance = (np.concatenate([np.ravel(pair[i]) for pair in pairs]) for i in (0, 1))
    if len(mean) != _length(parts):
        raise ValueError(f"VecNormalize has statistics for {len(mean)} inputs, and the network takes {_length(parts)}")
    clip = [{"type": "clip", "min": -limit, "max": limit}] if math.isfinite(limit) else []
    return [{"type": "scale", "mean": mean, "weight": variance**-0.5}, *clip]


def _is_image(space: Any) -> bool:
    """Reports whether Stable-Baselines3 takes a space for a picture."""
    is_bytes = isinstance(space, gymnasium.spaces.Box) and space.dtype == np.uint8
    return is_bytes and len(space.shape) == 3 and bool(np.all(space.low == 0) and np.all(space.high == 255))


def _image_scaling(policy: Any, parts: Shapes, first: Layer) -> list[Layer]:
    """Returns the layer that divides by 255, and reorders the first weights if the channels were moved to the front."""
    seen = policy.observation_space.shape
    if seen != parts["state"]:
        first["weight"] = first["weight"].reshape(*seen, -1).transpose(1, 2, 0, 3).reshape(_length(parts), -1)
    return [_scaling(1 / 255, _length(parts))] if policy.normalize_images else []


def _header(batch: Batch) -> dict[str, Any]:
    request, shape = batch.request, batch.engine.shape
    pixels = request["pixels"]
    options = {"observation": "array", "actions": "placements" if batch.uses_placements else "keys"}
    if pixels["width"]:
        options["observation"] = "grey" if pixels["grey"] else "rgb"
    size = {"size": [pixels["height"], pixels["width"]]} if pixels["width"] else {}
    return {
        "format": "playfield-policy",
        "version": 1,
        "game": shape["game"],
        "mode": dict(setting.split("=", 1) for setting in request["settings"]).get("mode", ""),
        "options": {**options, **size, "boards": request["boards"], "frame_skip": request["frame_skip"]},
        "layout": {key: shape[key] for key in ("bytes", "high", "floats", "names", "actions", "slots", "features", "board")},
    }


def _encode(array: Any) -> str:
    return base64.b64encode(np.asarray(array, "<f4").tobytes()).decode()


def _write_checked(text: str, path: Path, batch: Batch) -> None:
    """Has the program read the file before it replaces an earlier one."""
    program = cast("list[str]", batch.engine.process.args)[0]
    with tempfile.TemporaryDirectory(dir=path.absolute().parent, prefix=".playfield-") as folder:
        draft = Path(folder, path.name)
        draft.write_text(text, encoding="utf-8")
        checked = subprocess.run([program, "check", draft], capture_output=True, encoding="utf-8", errors="replace", check=False)
        if checked.returncode != 0:
            raise ValueError(f"{path} was not written: {checked.stderr.split(f'{draft}: ', 1)[-1].strip()}")
        os.replace(draft, path)
