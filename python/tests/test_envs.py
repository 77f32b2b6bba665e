import json
import pickle
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from helpers import make, make_vec, replayed

import playfield

LESSON = Path(__file__).parents[2] / "examples/lessons/2-shooter.star"
CONFIGS = [
    ("Blocks", {}),
    ("Blocks", {"actions": "placements"}),
    ("Blocks", {"actions": "placements", "mode": "research", "height": 8}),
    ("Blocks", {"actions": "placements", "mode": "versus", "opponent": "dt10"}),
    ("Blocks", {"observation": "grey", "size": (84, 84), "max_ticks": 20}),
    ("Shooter", {"frame_skip": 4, "max_ticks": 150}),
    ("Shooter", {"observation": "rgb", "max_ticks": 20}),
    ("Rings", {"max_ticks": 40}),
    ("Rings", {"observation": "rgb", "size": (50, 33), "mode": "walk", "max_ticks": 20}),
    ("Game", {"game": LESSON, "max_ticks": 40}),
    ("Game", {"game": LESSON.with_suffix(".py"), "max_ticks": 40}),
]


def rollout(envs, steps=120):
    envs.action_space.seed(1)
    seen = [envs.reset(seed=7)[0]] + [envs.step(envs.action_space.sample())[:4] for _ in range(steps)]
    envs.close()
    return seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), CONFIGS)
def test_check_env_passes(name, options):
    with make(name, render_mode="rgb_array", **options) as env:
        check_env(env.unwrapped)


def test_a_users_go_game_works(catch):
    with make("Game", game="catch", program=catch, observation="rgb") as env:
        check_env(env.unwrapped, skip_render_check=True)
        assert len(np.unique(env.reset()[0])) > 1


@pytest.mark.parametrize(("name", "options"), CONFIGS)
def test_the_native_vector_equals_gymnasiums_own(name, options):
    native = make_vec(name, **options)
    assert isinstance(native, playfield.PlayfieldVectorEnv)
    # Every step's arrays are kept, so this also shows that none is overwritten.
    seen, expected = rollout(native), rollout(make_vec(name, how="sync", **options))
    assert data_equivalence(seen[0], expected[0], exact=True)
    for step, other in zip(seen[1:], expected[1:], strict=True):
        assert data_equivalence(step[0], other[0], exact=True)
        assert all(np.array_equal(a, b) for a, b in zip(step[1:], other[1:], strict=True))
    assert any((step[2] | step[3]).any() for step in seen[1:])


def test_resets_in_the_same_step_equal_gymnasiums_own():
    native = make_vec(autoreset_mode=AutoresetMode.SAME_STEP, actions="placements")
    sync = make_vec(how="sync", vector_kwargs={"autoreset_mode": AutoresetMode.SAME_STEP}, actions="placements")
    native.reset(seed=3)
    sync.reset(seed=3)
    endings = 0
    for action in np.random.default_rng(0).integers(80, size=(80, 3)):
        ours, theirs = native.step(action), sync.step(action)
        assert data_equivalence(ours[0], theirs[0]) and np.array_equal(ours[1], theirs[1])
        for i in np.flatnonzero(theirs[2]):
            endings += 1
            assert data_equivalence(ours[4]["final_obs"][i], theirs[4]["final_obs"][i])
            assert ours[4]["final_info"]["score"][i] == theirs[4]["final_info"]["score"][i]
    assert endings > 3


def test_without_autoreset_only_the_chosen_games_start_again():
    envs = make_vec(autoreset_mode="Disabled", max_episode_steps=2)
    first = envs.reset(seed=0)[0]
    for _ in range(3):
        last, _, terminated, truncated, _ = envs.step([4, 4, 4])
    assert truncated.all() and not terminated.any()
    now = envs.reset(seed=[None, 1, None], options={"reset_mask": np.array([False, True, False])})[0]
    assert np.array_equal(now, [last[0], first[1], last[2]])


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_environments_work_in_other_processes(context):
    with make() as alive:
        alive.reset()
        seen = rollout(make_vec(how="async", vector_kwargs={"context": context}), 30)
        assert np.array_equal(seen[-1][0], rollout(make_vec(), 30)[-1][0])
        assert alive.step(4)[1] > 0


def test_environments_pickle():
    for env in (make(mode="research", height=6), make_vec(mode="research", height=6)):
        unpickled = pickle.loads(pickle.dumps(env))
        assert np.array_equal(env.reset(seed=1)[0], unpickled.reset(seed=1)[0])
        assert unpickled.observation_space.shape[-1] == 76


def test_seeds_reach_the_game_and_later_resets(program):
    def queues(seed):
        with make() as env:
            return [env.reset(seed=seed)[0][200:211].tolist()] + [env.reset()[0][200:211].tolist() for _ in range(3)]

    assert queues(0) == queues(0) and len({str(queue) for queue in queues(0) + queues(1)}) == 8
    assert queues(None) != queues(None)
    run = json.loads(subprocess.check_output([program, "run", "blocks", "--ticks", "0", "--json"]))
    assert [".IOTSZJL"[kind] for kind in queues(0)[0][6:]] == run["players"][0]["observation"]["queue"]


def test_episodes_are_saved_as_recordings(program, tmp_path):
    envs = make_vec()
    envs.reset(seed=5)
    while not (step := envs.step([0, 4, 0]))[2][1]:
        pass
    envs.step([0, 0, 0])
    envs.save_recording(tmp_path / "上一局.json", 1, previous=True)
    result = replayed(program, tmp_path / "上一局.json")
    assert (result["seed"], result["status"], result["players"][0]["score"]) == (6, "over", step[4]["score"][1])
    with pytest.raises(playfield.PlayfieldError, match="no such episode"):
        envs.save_recording(tmp_path / "a.json", 0, previous=True)


def test_a_weights_bot_scores_the_same_as_its_policy_in_python(program, tmp_path):
    weights = [-2.0, 2.5, -2.0, -3.25, 1.0, -2.25, -0.75, -9.5, 1.25]
    (tmp_path / "w.json").write_text(json.dumps({"weights": weights}))
    env = make(actions="placements", mode="research", height=7)
    seen, info = env.reset(seed=2)
    ended = False
    while not ended:
        seen, _, ended, _, info = env.step(np.where(seen["action_mask"], seen["features"] @ weights, -np.inf).argmax())
    command = [program, "run", "blocks", "--set", "mode=research", "--set", "height=7", "--seed", "2", "--json"]
    result = json.loads(subprocess.check_output([*command, "--bot", tmp_path / "w.json"]))
    assert result["players"][0]["score"] == info["score"] > 10


def test_human_rendering_serves_a_page(capfd):
    with make(render_mode="human") as env:
        env.reset()
        env.step(0)
        assert env.render() is None
        address = re.search(r"http://127\.0\.0\.1:\d+/", capfd.readouterr().err)[0]
        assert b"<canvas" in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).read()


@pytest.mark.parametrize(
    "options",
    [{"mode": "x"}, {"colour": 1}, {"observation": "x"}, {"size": (2, 2)}, {"observation": "rgb", "size": 84}, {"frame_skip": 0}]
    + [{"actions": "placements", "frame_skip": 2}, {"game": "nope"}, {"game": "rings", "actions": "placements"}]
    + [{"opponent": "x"}],
)
def test_wrong_options_are_value_errors(options):
    with pytest.raises(ValueError):
        make(**options)


def test_wrong_actions_are_value_errors_and_change_nothing():
    env, envs = make().unwrapped, make_vec()
    first = envs.reset(seed=0)[0]
    env.reset()
    for action in (-1, 9, 1.5, "left", None, [1], np.array([1, 2])):
        with pytest.raises(ValueError):
            env.step(action)
    for actions in ([0, 0], [0, 0, 9], [0, -1, 0], [0.0] * 3, [[0, 0, 0]], [2**32, 0, 0], 1):
        with pytest.raises(ValueError):
            envs.step(actions)
    assert np.array_equal(envs.step([0, 0, 0])[0], first)


def test_a_large_vector_gives_the_same_steps_whether_or_not_they_are_kept():
    keeping, copying = (make_vec(count=1024, threads=threads) for threads in (1, 0))
    keeping.reset(seed=0)
    copying.reset(seed=0)
    actions = np.random.default_rng(0).integers(9, size=(12, 1024), dtype=np.uint8)
    kept = [keeping.step(row) for row in actions]  # more than the shared memory holds
    for row, (observations, rewards, _, _, info) in zip(actions, kept, strict=True):
        step = copying.step(row)
        assert np.array_equal(step[0], observations) and np.array_equal(step[1], rewards)
        assert np.array_equal(step[4]["pieces"], info["pieces"])


@pytest.mark.parametrize("left_over", [b"", b"0\n", b'{"type": "res'])
def test_an_interrupted_exchange_does_not_desynchronise_the_next(left_over):
    env = make().unwrapped
    env.reset(seed=0)
    engine = env._batch.engine
    engine.process.stdin.write(left_over)
    engine._awaiting_answer = True
    assert [env.step(action)[1] > 0 for action in (4, 0, 4)] == [True, False, True]


def test_masks_and_seeds_are_checked_alike_in_single_and_vector_environments():
    for env in (make(actions="placements", speed=2.0).unwrapped, make_vec(actions="placements", max_ticks=1e5)):
        assert np.array_equal(env.reset(seed=0)[0]["action_mask"], env.action_masks())
        for seed in (1.5, -1, 2**64):
            with pytest.raises(ValueError):
                env.reset(seed=seed)


def test_the_programs_death_is_a_clear_error():
    env = make().unwrapped
    env.reset()
    env._batch.engine.process.kill()
    with pytest.raises(playfield.PlayfieldError, match="has ended"):
        env.step(0)
    with pytest.raises(playfield.PlayfieldError, match="PLAYFIELD_BIN"):
        make(program="no-such-program")


def test_the_program_exits_when_python_is_killed():
    code = "import gymnasium, playfield, time; e = gymnasium.make('playfield/Blocks-v0'); print(flush=True); time.sleep(99)"
    python = subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert python.stdout.readline().strip() == b""
    python.kill()
    # The program shares Python's standard error, so that pipe closes only once both have exited.
    assert python.communicate(timeout=20)[1] == b""
