"""An agent in every seat."""

import copy
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from helpers import make_vec, replayed

import playfield

PONG = Path(__file__).parents[2] / "examples/lessons/7-pong.py"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blocks", {"mode": "versus"}),
        ("blocks", {"mode": "versus", "actions": "placements", "first_to": 2}),
        ("shooter", {"mode": "duel", "frame_skip": 8, "max_ticks": 800}),
        (PONG, {"frame_skip": 8, "max_ticks": 400}),
    ],
)
def test_the_parallel_and_vector_forms_agree_with_the_recording(game, options, program, tmp_path):
    env = playfield.parallel_env(game, **options)
    envs = make_vec("Game", 4, game=game, self_play=True, **options)
    observations, infos = env.reset(seed=8)
    rows = envs.reset(seed=7)[0]
    random, returns = np.random.default_rng(0), np.zeros(2)
    assert env.agents == env.possible_agents == ["player_0", "player_1"]
    while env.agents:
        for row, agent in enumerate(env.agents, 2):
            assert env.observation_space(agent).contains(observations[agent])
            own = {key: values[row] for key, values in rows.items()} if isinstance(rows, dict) else rows[row]
            assert data_equivalence(observations[agent], own, exact=True)
        assert any(info["ready"] for info in infos.values())
        actions = random.integers(envs.single_action_space.n, size=4)
        observations, rewards, terminated, truncated, infos = env.step(dict(zip(env.agents, actions[2:], strict=True)))
        rows, *results, _ = envs.step(actions)
        assert [list(each.values()) for each in (rewards, terminated, truncated)] == [each[2:].tolist() for each in results]
        returns += list(rewards.values())

    env.save_recording(tmp_path / "a.json")
    first, second = (player["score"] for player in replayed(program, tmp_path / "a.json")["players"])
    assert returns.tolist() == [first - second, second - first]
    outcome = np.sign(first - second) if terminated["player_0"] else 0
    assert [info["outcome"] for info in infos.values()] == [outcome, -outcome]


def test_a_seat_that_is_not_ready_does_nothing():
    env = playfield.parallel_env("blocks", mode="versus", speed=2)
    env.reset(seed=0)
    for _ in range(29):
        observations, _, _, _, infos = env.step({"player_0": 4, "player_1": 0})
    assert (infos["player_0"]["pieces"], infos["player_0"]["ready"], infos["player_1"]["ready"]) == (1, False, True)
    assert np.array_equal(observations["player_0"][:216], observations["player_1"][216:])
    assert data_equivalence(copy.deepcopy(env).step({"player_0": 4, "player_1": 4}), env.step({"player_0": 4, "player_1": 4}))


def test_mistakes_are_named():
    for options, message in ({}, "one seat"), ({"mode": "versus", "opponent": "dt10"}, "every seat"):
        with pytest.raises(ValueError, match=message):
            playfield.parallel_env("blocks", **options)
    with pytest.raises(ValueError, match="multiple of 2"):
        make_vec(mode="versus", self_play=True)
    with pytest.raises(ValueError, match="same entry"):
        make_vec(count=2, mode="versus", self_play=True).reset(seed=[1, 2])
    env = playfield.parallel_env("blocks", mode="versus")
    with pytest.warns(UserWarning, match="no option 'colour'"):
        env.reset(options={"colour": 1})
    with pytest.raises(ValueError, match="player_1"):
        env.step({"player_0": 0})
