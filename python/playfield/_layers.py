"""PyTorch's modules as the layers of a network's file. They are known by their classes' names, so PyTorch is never imported."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Layer = dict[str, Any]


def _array(tensor: Any) -> NDArray[np.float32]:
    if hasattr(tensor, "detach"):
        tensor = tensor.detach().cpu().float().numpy()
    return np.asarray(tensor, np.float32)


def _linear(module: Any) -> Layer:
    weight = _array(module.weight)
    bias = np.zeros(len(weight)) if module.bias is None else _array(module.bias)
    return {"type": "linear", "outputs": len(weight), "weight": weight.T, "bias": bias}


def _layer_norm(module: Any) -> Layer:
    shape = tuple(module.normalized_shape)
    weight = np.ones(shape) if module.weight is None else _array(module.weight)
    bias = np.zeros(shape) if module.bias is None else _array(module.bias)
    return {"type": "layer_norm", "weight": weight.ravel(), "bias": bias.ravel(), "epsilon": float(module.eps)}


def _softplus(module: Any) -> Layer:
    if module.beta != 1 or module.threshold < 20:
        raise ValueError("Softplus can be exported only with its default beta and threshold")
    return {"type": "softplus"}


def _clip(module: Any) -> Layer:
    return {"type": "clip", "min": float(module.min_val), "max": float(module.max_val)}


_CONVERTERS: dict[str, Callable[[Any], Layer]] = {
    "Linear": _linear,
    "LayerNorm": _layer_norm,
    "ReLU": lambda _: {"type": "relu"},
    "ReLU6": _clip,
    "Hardtanh": _clip,
    "LeakyReLU": lambda module: {"type": "leaky_relu", "alpha": float(module.negative_slope)},
    "ELU": lambda module: {"type": "elu", "alpha": float(module.alpha)},
    "SELU": lambda _: {"type": "selu"},
    "GELU": lambda module: {"type": "gelu_tanh" if module.approximate == "tanh" else "gelu"},
    "SiLU": lambda _: {"type": "silu"},
    "Mish": lambda _: {"type": "mish"},
    "Softplus": _softplus,
    "Sigmoid": lambda _: {"type": "sigmoid"},
    "Tanh": lambda _: {"type": "tanh"},
}
_NO_EFFECT = ("Identity", "Dropout", "Flatten")  # on one observation, outside training
_KEEPS_ORDER = ("Softmax", "LogSoftmax")


def _leaves(module: Any) -> Iterator[Any]:
    # A subclass may have any forward, so only the very class will do.
    if type(module).__name__ == "Sequential" or isinstance(module, (list, tuple)):
        for child in module:
            yield from _leaves(child)
    elif type(module).__name__ not in _NO_EFFECT:
        yield module


def convert(module: Any) -> list[Layer]:
    """Returns the layers of a module, or of a list of them, with their arrays not yet encoded."""
    modules = list(_leaves(module))
    if modules and type(modules[-1]).__name__ in _KEEPS_ORDER:
        modules.pop()
    layers = []
    for each in modules:
        name = type(each).__name__
        if name not in _CONVERTERS:
            known = ", ".join(["Sequential", *_CONVERTERS, *_NO_EFFECT])
            raise ValueError(f"{name} cannot be exported. These can: {known}, and a last Softmax. as_bot takes any policy")
        if getattr(each, "_forward_hooks", None) or getattr(each, "_forward_pre_hooks", None):
            raise ValueError(f"a {name} has hooks, which cannot be exported; remove them, or use as_bot")
        layers.append(_CONVERTERS[name](each))
    if not any(layer["type"] == "linear" for layer in layers):
        raise ValueError("the network has no Linear layer")
    return layers
