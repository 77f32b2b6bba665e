"""Fails on a change that would break a program written for a release of the Python package.

Each release has a baseline in releases/. Additions pass. Never edit a baseline. To add a release's, run this at its commit, with
the package installed and playfield on PATH:

    python python/tests/test_compat.py NAME
"""

import inspect
import json
import sys
from pathlib import Path

import gymnasium
import pytest

import playfield
from playfield._batch import Batch

RELEASES = Path(__file__).parent / "releases"
Parameter = inspect.Parameter


def describe_function(name, function, skip=0):
    """Returns an entry for the function and one for each parameter, after the first `skip`."""
    entries = {name: {"callable": True}}
    for position, p in enumerate(list(inspect.signature(function).parameters.values())[skip:], 1):
        facts = {}
        if p.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL):
            facts["position"] = position
        if p.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY):
            facts["keyword"] = True
        stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}.get(p.kind)
        if p.default is not Parameter.empty:
            facts["default"] = repr(p.default)
        elif not stars:
            facts["required"] = True
        entries[f"{name}({stars or p.name})"] = facts
    return entries


def describe_class(name, cls):
    """Leaves out what is inherited from Gymnasium, since that varies with its version."""
    entries = {name: {}}
    for base in cls.__mro__[1:]:
        if base.__module__.split(".")[0] not in ("playfield", "typing") and base is not object:
            entries[name][f"subclass of {base.__name__}"] = True
    for owner in reversed(cls.__mro__):
        if owner.__module__.split(".")[0] != "playfield":
            continue
        for member, value in vars(owner).items():
            if inspect.isfunction(value) and (member == "__init__" or not member.startswith("_")):
                entries |= describe_function(f"{name}.{member}", getattr(cls, member), skip=1)
            elif not member.startswith("_"):
                entries[f"{name}.{member}"] = {}
    return entries


def describe_package():
    entries = {}
    for name in playfield.__all__:
        value = getattr(playfield, name)
        if inspect.isclass(value):
            entries |= describe_class(name, value)
        else:
            entries |= describe_function(name, value) if callable(value) else {name: {}}
    for cls in (playfield.PlayfieldEnv, playfield.PlayfieldVectorEnv):
        env = cls(game="blocks")
        entries = {f"{cls.__name__}.{name}": {} for name in vars(env) if not name.startswith("_")} | entries
        env.close()
    # Both environments pass their **options on to Batch, after three arguments of their own.
    options = describe_function("options", Batch, skip=3)
    entries |= {name: {k: v for k, v in facts.items() if k != "position"} for name, facts in options.items()}
    for name, spec in gymnasium.registry.items():
        if spec.namespace == "playfield":
            entries[name] = {
                "entry_point": spec.entry_point,
                "vector_entry_point": spec.vector_entry_point,
                "max_episode_steps": spec.max_episode_steps,
                "kwargs": spec.kwargs,
            }
    return entries


def incompatibilities(old, now):
    changes = []
    for name, facts in old.items():
        if name not in now:
            changes.append(f"{name}: removed")
            continue
        for fact, value in facts.items():
            if fact != "required" and now[name].get(fact) != value:
                changes.append(f"{name}: {fact} was {value}, and is now {now[name].get(fact)}")
    for name, facts in now.items():
        if facts.get("required") and name.split("(")[0] in old and not old.get(name, {}).get("required"):
            changes.append(f"{name}: newly required")
    return changes


def test_the_package_is_compatible():
    now, baselines = describe_package(), sorted(RELEASES.glob("*.json"))
    assert baselines
    changes = [
        f"incompatible with release {path.stem}: {change}"
        for path in baselines
        for change in incompatibilities(json.loads(path.read_text(encoding="utf-8")), now)
    ]
    assert not changes, "\n".join(changes)


@pytest.mark.parametrize(
    ("old", "now", "expected"),
    [
        (lambda a, *, b=1: 0, lambda a=0, b=1, c=2, *more, **options: 0, None),
        (lambda *, a=1, b=2, **options: 0, lambda *, b=2, a=1, **rest: 0, None),
        (lambda a: 0, lambda b: 0, "f(a): removed"),
        (lambda a, b: 0, lambda b, a: 0, "f(a): position was 1, and is now 2"),
        (lambda a: 0, lambda *, a: 0, "f(a): position was 1, and is now None"),
        (lambda a: 0, lambda a, /: 0, "f(a): keyword was True, and is now None"),
        (lambda a=1: 0, lambda a=2: 0, "f(a): default was 1, and is now 2"),
        (lambda a=1: 0, lambda a: 0, "f(a): newly required"),
        (lambda a: 0, lambda a, *, b: 0, "f(b): newly required"),
        (lambda **options: 0, lambda: 0, "f(**): removed"),
    ],
)
def test_signature_changes_are_classified(old, now, expected):
    changes = incompatibilities(describe_function("f", old), describe_function("f", now))
    assert expected in changes if expected else not changes


if __name__ == "__main__":
    (release,) = sys.argv[1:]
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in sorted(describe_package().items())]
    with open(RELEASES / f"{release}.json", "x", encoding="utf-8", newline="\n") as baseline:
        baseline.write("{\n" + ",\n".join(lines) + "\n}\n")
