import json
import subprocess

import gymnasium

import playfield  # noqa: F401 - it registers the environments


def make(name="Blocks", **options):
    return gymnasium.make(f"playfield/{name}-v0", **options)


def make_vec(name="Blocks", count=3, how=None, **options):
    return gymnasium.make_vec(f"playfield/{name}-v0", count, how, **options)


def replayed(program, path):
    return json.loads(subprocess.check_output([program, "replay", path, "--json"]))
