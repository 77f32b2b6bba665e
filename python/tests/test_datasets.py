import json
import subprocess

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from playfield import PlayfieldError, datasets
from playfield.datasets import Fit

pytestmark = pytest.mark.filterwarnings("ignore:of .* rows")


def row(observations, i):
    return {key: value[i] for key, value in observations.items()} if isinstance(observations, dict) else observations[i]


def check_against(env, seed, data, steps=None):
    """Steps an environment with the actions of one episode, or of its first steps."""
    observation, _ = env.reset(seed=seed)
    for i in range(len(data) if steps is None else steps):
        assert data_equivalence(observation, row(data.observations, i), exact=True), i
        observation, *results, _ = env.step(data.actions[i])
        assert results == [data.rewards[i], data.terminated[i], data.truncated[i]], i
    if steps is None:
        assert data_equivalence(observation, row(data.final_observations, 0), exact=True)
    env.close()


@pytest.fixture
def record(program, tmp_path):
    def run(game, *flags, inputs=None):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        if inputs:
            path.with_suffix(".txt").write_text(inputs.replace(";", "\n"))
            flags = (*flags, "--inputs", path.with_suffix(".txt"))
        subprocess.run([program, "run", game, *flags, "--record", path], check=True, capture_output=True)
        return path

    return run


@pytest.mark.parametrize(
    ("game", "settings", "options"),
    [
        ("blocks", {}, {"frame_skip": 3, "rewards": {"score": 0.5, "pieces": 2, "survival": 0.25, "loss": -7}}),
        ("blocks", {"mode": "versus", "speed": 10, "first_to": 2}, {"frame_skip": 2}),
        ("blocks", {"mode": "versus", "first_to": 2}, {"actions": "placements", "boards": True}),
        ("shooter", {}, {"frame_skip": 30}),
        ("blocks", {}, {"frame_skip": 200, "observation": "grey", "size": (12, 16)}),
        ("examples/lessons/1-square.star", {}, {"frame_skip": 20}),
    ],
)
def test_an_environments_recording_gives_its_steps(game, settings, options, root, tmp_path):
    env = gymnasium.make("playfield/Game-v0", game=root / game if "/" in game else game, max_ticks=900, **settings, **options)
    env.action_space.seed(1)
    env.reset(seed=5)
    taken = [env.action_space.sample()]
    while not any(env.step(taken[-1])[2:4]):
        taken.append(env.action_space.sample())
    env.unwrapped.save_recording(tmp_path / "game.json")
    data = datasets.load(tmp_path / "game.json", **options)
    assert data.exact.all() and len(data) == len(taken)
    assert "actions" in options or data.actions.tolist() == taken  # a slot that is not legal becomes the one that was played
    check_against(env, 5, data)


@pytest.mark.parametrize(
    ("game", "bot", "settings", "options"),
    [
        ("blocks", "dt10", {"mode": "research"}, {"actions": "placements"}),
        ("blocks", "dt20", {}, {}),
        ("rings", "pilot", {}, {}),
    ],
)
def test_a_bots_recording_is_exact(game, bot, settings, options, record):
    path = record(game, "--bot", bot, "--ticks", "100", *[f"--set={name}={value}" for name, value in settings.items()])
    data = datasets.load(path, **options)
    assert data.exact.all() and data.truncated[-1]
    check_against(gymnasium.make("playfield/Game-v0", game=game, max_ticks=100, **settings, **options), 0, data)


def test_each_exact_row_of_a_person_is_a_step(root):
    path = root / "games/testdata/blocks-1-research-keys.json"
    stored, data = json.loads(path.read_text()), datasets.load(path)
    assert data.exact[0] and not data.exact.all() and data.ticks.tolist() == list(range(stored["checks"][-1]["tick"]))
    env = gymnasium.make("playfield/Blocks-v0", settings=stored["settings"])
    check_against(env, int(stored["seed"]), data, int(np.argmin(data.exact)))


def test_what_no_action_says_is_marked(record):
    path = record("blocks", "--set=queue=TT", inputs="1 rotate_cw+right;1 -;14 left;1 -;1 hard_drop")
    with pytest.warns(UserWarning, match="of 18 rows, 1 have only the nearest action, and 0 have none"):
        data = datasets.load(path)
    names = [data.action_names[action] for action in data.actions]
    assert (names[0], data.fit[0]) == ("rotate_cw", Fit.NEAREST)
    x = data.observations[:, 202].astype(int)
    assert [name == "left" for name in names[:-1]] == (np.diff(x) == -1).tolist() and names.count("left") > 1  # a repeat is a tap
    assert set(data.fit[3:16]) == {Fit.EQUIVALENT}

    placed = datasets.load(record("blocks", "--bot=dt10", "--set=mode=research", "--ticks=30"))
    assert (placed.fit == Fit.MISSING).sum() > 20 and ((placed.fit == Fit.MISSING) == (placed.actions == -1)).all()


@pytest.mark.parametrize(
    ("flags", "inputs"),
    [
        (["--bot=expert", "--ticks=600"], None),
        (
            ["--set=speed=1"],
            "1 hold;30 left;1 left+hard_drop;5 left;1 hard_drop;1 rotate_cw+right;1 hard_drop;1 -;1 hard_drop;1 -",
        ),
        (["--set=level=15"], "1 rotate_cw;400 right"),
    ],
)
def test_keyed_pieces_become_the_slots_that_they_landed_in(flags, inputs, record):
    data = datasets.load(record("blocks", *flags, inputs=inputs), actions="placements", boards=True, rewards={"pieces": 1})
    assert (data.rewards[:-1] == 1).all() and (data.fit == Fit.EQUIVALENT).sum() >= 4
    for i, action in enumerate(data.actions[:-1]):
        cells = data.observations["state"][i + 1, :200].reshape(20, 10)
        leaves = (data.observations["boards"][i] == ((cells > 0) & (cells < 9))).all(axis=(1, 2)) & (
            data.observations["action_mask"][i] == 1
        )
        assert leaves[action] if action >= 0 else not leaves.any(), i


def test_episodes_are_joined_and_a_player_is_chosen(root):
    path = root / "games/testdata/blocks-1-versus-rounds.json"
    first, second = (datasets.load([path, path], actions="placements", player=p, rewards={"win": 1, "loss": -1}) for p in (0, 1))
    assert np.flatnonzero(first.episode_starts).tolist() == [0, len(first) // 2]
    assert (np.roll(first.terminated, 1) == first.episode_starts).all() and not first.truncated.any()
    assert (first.rewards.sum(), second.rewards.sum(), len(first.final_observations["state"])) == (-2, 2, 2)


def test_saved_names_choose_the_layout(record, root):
    path = record(root / "examples/lessons/1-square.star", inputs="3 right;2 up")
    whole = datasets.load(path)
    with pytest.warns(UserWarning, match=whole.observation_names[0]):
        part = datasets.load(path, observation_names=whole.observation_names[:0:-1], action_names=whole.action_names[::-1])
    assert np.array_equal(part.observations, whole.observations[:, :0:-1])
    assert [part.action_names[action] for action in part.actions] == ["right"] * 3 + ["up"] * 2


def test_the_manuals_example_runs(record, root, tmp_path, monkeypatch):
    record("blocks", "--bot=dt10", "--set=mode=research", "--ticks=9").rename(tmp_path / "dt10-0.json")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec((root / "docs/datasets.md").read_text("utf-8").split("```python")[1].split("```")[0], names)  # noqa: S102 - our own page
    assert names["features"].shape == (9, 40, 9)


def test_bad_arguments_are_named(root, tmp_path):
    blocks, rings = root / "games/testdata/blocks-1-classic.json", root / "games/testdata/rings-1-walk.json"
    for paths, options, error, message in [
        ([], {}, ValueError, "no recordings"),
        ([blocks, rings], {}, ValueError, "walk.json has another game"),
        (blocks, {"frame_skip": 0}, ValueError, "frame_skip"),
        (blocks, {"player": 1}, PlayfieldError, "no player 1"),
        (blocks, {"rewards": {"line": 1}}, PlayfieldError, "reward term"),
        (rings, {"actions": "placements"}, PlayfieldError, "takes no placements"),
        (tmp_path / "absent.json", {}, PlayfieldError, "absent.json"),
    ]:
        with pytest.raises(error, match=message):
            datasets.load(paths, **options)
