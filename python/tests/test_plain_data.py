"""The encoding in which a bot's commands reach an MLGame game."""

import importlib.util
import random
from pathlib import Path

import pytest

HOST = Path(__file__).parents[2] / "internal/process/python/playfield_host.py"
spec = importlib.util.spec_from_file_location("playfield_host", HOST)
host = importlib.util.module_from_spec(spec)
spec.loader.exec_module(host)


def any_value(source, depth=3):
    if depth == 0 or source.random() < 0.3:
        return source.choice([None, True, -7, 2**70, 0.1, "", "左", "dict", b"\0\xff"])
    parts = [any_value(source, depth - 1) for _ in range(source.randrange(3))]
    keyed = {any_value(source, 0): part for part in parts}
    return source.choice([parts, tuple(parts), keyed, set(keyed), frozenset(keyed)])


def is_plain(value):
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, (list, tuple, set, frozenset)):
        return all(map(is_plain, value))
    return value is None or type(value) in (bool, int, float, str, bytes)


@pytest.mark.parametrize("seed", range(3))
def test_values_keep_their_types_and_damaged_texts_give_plain_data_or_an_error(seed):
    source = random.Random(seed)
    accepted = 0
    for _ in range(1000):
        value = any_value(source)
        text = host.dump_plain(value)
        loaded = host.load_plain(text)
        assert loaded == value and type(loaded) is type(value)

        start, end = sorted(source.randrange(len(text) + 1) for _ in range(2))
        damaged = text[:start] + source.choice(["", "1", '"enum"', '{"set":', "[]", "}", '"os"']) + text[end:]
        try:
            loaded = host.load_plain(damaged)
        except (ValueError, TypeError, KeyError):
            continue
        accepted += 1
        assert is_plain(loaded), damaged
    assert accepted > 0
