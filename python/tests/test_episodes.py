"""Limits, rewards, infos and settings."""

import numpy as np
import pytest
from helpers import make, make_vec, replayed

HARD_DROP = 4
DT10 = [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]


def best(observation):
    return np.where(observation["action_mask"], observation["features"] @ DT10, -np.inf).argmax(-1)


def test_a_vectors_limit_counts_steps():
    envs = make_vec(actions="placements", mode="versus", opponent="dt10", max_episode_steps=5)
    observations, _ = envs.reset(seed=0)
    truncations = []
    for _ in range(5):
        observations, _, _, truncated, _ = envs.step(best(observations))
        truncations.append(truncated.all())
    assert truncations == [False] * 4 + [True]


def test_the_default_limit_warns_once_and_spares_the_research_game(tmp_path):
    (tmp_path / "endless.py").write_text("x = 0\ndef update():\n    pass\n")
    with make("Game", game=tmp_path / "endless.py", frame_skip=108_000) as env:
        env.reset()
        with pytest.warns(UserWarning, match="max_ticks") as warned:
            assert env.step(0)[3] and env.reset() and env.step(0)[3]
        assert len(warned) == 1
    for options, truncated in ({}, False), ({"max_ticks": 108_000}, True):
        with make(mode="research", frame_skip=200_000, **options) as env:
            env.reset()
            assert env.step(0)[3] == truncated


def test_an_agent_by_keys_is_held_to_the_bots_speed(program, tmp_path):
    with make(mode="versus", speed=2, opponent="idle") as env:
        env.reset(seed=0)
        for _ in range(8):
            info = env.step(HARD_DROP)[4]
        env.unwrapped.save_recording(tmp_path / "a.json")
    assert (info["pieces"], replayed(program, tmp_path / "a.json")["ticks"]) == (8, 8 * 30)


def test_a_partial_reset_reports_only_its_games():
    envs = make_vec(autoreset_mode="Disabled")
    envs.reset(seed=0)
    info = envs.reset(seed=[None, 9, None], options={"reset_mask": np.array([False, True, False])})[1]
    assert info["_score"].tolist() == info["_seed"].tolist() == [False, True, False]
    assert info["seed"].tolist() == [0, 9, 2]


def test_the_reward_is_the_weighted_sum_of_its_terms():
    weights = {"score": 0.5, "lines": 100, "survival": 0.25, "win": 7, "loss": -1000}
    for policy, outcome in (best, 1), (lambda _: 0, -1):
        with make(actions="placements", mode="sprint", rewards=weights) as env:
            observation, info = env.reset(seed=1)
            total, steps, ended = 0, 0, False
            while not ended:
                assert info["outcome"] == 0
                observation, reward, ended, _, info = env.step(policy(observation))
                total, steps = total + reward, steps + 1
            ending = 7 if outcome == 1 else -1000 - 0.25
            assert (info["outcome"], info["seed"]) == (outcome, 1)
            assert total == 0.5 * info["score"] + 100 * info["lines"] + 0.25 * steps + ending
            assert env.step(0)[1] == 0


@pytest.mark.parametrize("rewards", [{"line": 1}, {"score": "1"}, {"score": float("nan")}, ["score"]])
def test_wrong_rewards_are_value_errors(rewards):
    with pytest.raises(ValueError, match="reward"):
        make(rewards=rewards)


def test_each_game_and_each_reset_can_have_settings(program, tmp_path):
    def pieces(observations):
        return "".join(".IOTSZJL"[kind] for kind in np.atleast_2d(observations)[:, 200])

    envs = make_vec(settings=[{"queue": "I"}, {"queue": "O"}, {"queue": "T"}], level=3, max_episode_steps=1)
    assert pieces(envs.reset(seed=0)[0]) == "IOT"
    envs.step([0, 0, 0])
    assert pieces(envs.step([0, 0, 0])[0]) == "IOT"  # after an automatic reset
    observations, _ = envs.reset(options={"settings": [None, {"queue": "S"}, None]})
    assert pieces(observations) == "IST" and (observations[:, 211] == 3).all()
    envs.save_recording(tmp_path / "a.json", 1)
    assert replayed(program, tmp_path / "a.json")["players"][0]["observation"]["piece"] == "S"

    with make() as env:
        assert pieces(env.reset(options={"queue": "Z"})[0]) == "Z"
        for options in {"colour": 1}, {"settings": {"colour": 1}}, {"level": 99}, {"mode": "versus"}, {"mode": "research"}:
            with pytest.raises(ValueError):
                env.reset(options=options)
        assert pieces(env.step(0)[0]) == "Z"


def test_the_vector_answers_call_and_get_attr():
    envs = make_vec(actions="placements")
    observations, _ = envs.reset(seed=0)
    assert np.array_equal(envs.call("action_masks"), observations["action_mask"])
    assert envs.get_attr("action_space") == (envs.single_action_space,) * 3
    with pytest.raises(AttributeError, match="action_names"):
        envs.get_attr("colour")


def test_any_bot_can_be_the_opponent(program, tmp_path):
    bot = tmp_path / "dropper.py"
    bot.write_text("class MLPlay:\n    def update(self, scene_info, keyboard):\n        return 'hard_drop'\n")
    with make(mode="versus", actions="placements", opponent=bot, speed="max") as env:
        observation, _ = env.reset(seed=0)
        ended = False
        while not ended:
            observation, _, ended, _, info = env.step(best(observation))
        env.unwrapped.save_recording(tmp_path / "a.json")
    assert info["outcome"] == 1 and replayed(program, tmp_path / "a.json")["players"][1]["name"].startswith("dropper")

    bot.write_text("class MLPlay:\n    def update(self, scene_info, keyboard):\n        return 1 / 0\n")
    with make(mode="versus", opponent=bot) as env, pytest.raises(RuntimeError, match="ZeroDivisionError"):
        env.reset()
        env.step(0)


def test_a_setting_that_the_mode_ignores_gets_a_warning():
    with pytest.warns(UserWarning, match="height has no effect in the mode marathon; it is for: research"):
        make(height=8).close()


def test_saved_names_fix_a_scripts_layout(tmp_path):
    script = tmp_path / "a.py"
    script.write_text("b = 1\nc = 2\ndef update():\n    pass\n")
    with make("Game", game=script) as env:
        saved, first = env.unwrapped.observation_names, env.reset()[0]
    script.write_text("c = 2\na = 3\nb = 1\ndef update():\n    pass\n")
    with pytest.warns(UserWarning, match='"a"'), make("Game", game=script, observation_names=saved) as env:
        assert np.array_equal(env.reset()[0], first)
    with pytest.raises(ValueError, match="no longer"):
        make("Game", game=script, observation_names=[*saved, "d"])
