"""Saving, restoring and reseeding games."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from helpers import make, make_vec, replayed

import playfield

HERE = Path(__file__).parent
HARD_DROP = 4


def play(env, seed, steps=25):
    return [env.step(action) for action in np.random.default_rng(seed).integers(env.action_space.n, size=steps)]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Blocks", {"rewards": {"pieces": 1, "loss": -1}}),
        ("Blocks", {"actions": "placements", "mode": "versus", "opponent": "expert", "speed": "max"}),
        ("Blocks", {"mode": "versus", "opponent": "random", "frame_skip": 3}),
        ("Shooter", {"frame_skip": 9}),
        ("Rings", {"frame_skip": 9, "max_ticks": 400}),
        ("Game", {"game": HERE.parents[1] / "examples/lessons/2-shooter.py", "frame_skip": 4}),
    ],
)
def test_a_restored_or_copied_game_goes_on_as_the_original(name, options):
    with make(name, **options).unwrapped as env:
        env.reset(seed=1)
        last = play(env, 0, 6)[-1]
        state = env.get_state()
        with pickle.loads(pickle.dumps(env)) as other:
            future = [play(env, 1), env.reset()]
            assert data_equivalence([play(other, 1), other.reset()], future, exact=True)
        for _ in range(2):
            assert data_equivalence(env.set_state(state), (last[0], last[4]), exact=True)
            assert data_equivalence([play(env, 1), env.reset()], future, exact=True)


def test_a_game_that_cannot_be_cloned_is_played_again(catch):
    with make("Game", game="catch", program=catch, observation="grey", size=(30, 30), frame_skip=5).unwrapped as env:
        env.reset(seed=1)
        play(env, 0)
        state, future = env.get_state(), play(env, 1)
        env.set_state(state)
        assert data_equivalence(play(env, 1), future, exact=True)
        with pytest.raises(playfield.PlayfieldError, match="cannot be reseeded"):
            env.set_state(state, seed=1)


def test_a_stored_state_opens():
    with make(mode="sprint").unwrapped as env:
        observation, info = env.set_state(pickle.loads((HERE / "states/1.pickle").read_bytes()))
    assert (info["seed"], info["pieces"], observation[211]) == (5, 3, 2)


def test_a_state_of_another_environment_is_refused():
    with make().unwrapped as env, make(frame_skip=2).unwrapped as other, make("Shooter").unwrapped as shooter:
        env.reset(seed=0)
        play(env, 0)
        first = other.reset(seed=0)[0]
        for target in other, shooter:
            with pytest.raises(ValueError, match="another game"):
                target.set_state(env.get_state())
        assert np.array_equal(other.step(0)[0], first)


def test_a_restored_game_has_its_whole_recording(program, tmp_path):
    with make().unwrapped as env:
        env.reset(seed=3)
        play(env, 0)
        state = env.get_state()
        env.reset()
        env.set_state(state)
        score = play(env, 1)[-1][4]["score"]
        env.save_recording(tmp_path / "a.json")
        result = replayed(program, tmp_path / "a.json")
        assert (result["seed"], result["ticks"], result["players"][0]["score"]) == (3, 50, score)
        env.set_state(state, seed=1)
        with pytest.raises(playfield.PlayfieldError, match="reseeded"):
            env.save_recording(tmp_path / "a.json")


@pytest.mark.parametrize(("options", "hidden"), [({}, -6), ({"mode": "research"}, -16)])
def test_reseeded_copies_look_alike_and_then_differ(options, hidden):
    """`hidden` is where the first piece that nobody has seen appears in the array."""
    envs = make_vec(count=16, **options)
    envs.reset(seed=0)
    envs.step([HARD_DROP] * 16)
    before = envs.step([HARD_DROP] * 16)[0][5]
    assert (envs.copy_states(5)[0] == before).all()
    state = envs.get_state(5)
    assert len(set(envs.step([HARD_DROP] * 16)[0][:, hidden])) == 1

    envs.set_state(state, 3)
    assert (envs.copy_states(3, seed=100)[0] == before).all()
    twin = copy.deepcopy(envs)
    after = envs.step([HARD_DROP] * 16)[0]
    assert len(set(after[:, hidden])) > 3
    assert np.array_equal(twin.step([HARD_DROP] * 16)[0], after)


def test_a_vector_swaps_games():
    envs = make_vec()
    first = envs.reset(seed=0)[0]
    observations, info = envs.copy_states([0, 1], [1, 0])
    assert np.array_equal(observations, first[[1, 0, 2]]) and info["seed"].tolist() == [1, 0, 2]
    for sources, targets in (3, None), ([0, 1], [2]), (0, [-1]):
        with pytest.raises(ValueError):
            envs.copy_states(sources, targets)


@pytest.mark.parametrize("mode", ["marathon", "research"])
def test_each_board_is_what_its_placement_leaves(mode):
    envs = make_vec(count=80, actions="placements", boards=True, mode=mode, board="GGGGGG....\nGGGGGGGGG.", queue="IL")
    first = envs.reset(seed=[0] * 80)[0]
    slots = np.arange(80) % envs.single_action_space.n
    after, _, _, _, info = envs.step(slots)
    legal, boards = first["action_mask"][0][slots] == 1, first["boards"][0][slots].reshape(80, -1)
    cells = after["state"][:, :-16]
    assert np.array_equal(boards[legal], ((cells > 0) & (cells < 9))[legal])
    assert info["lines"][legal].any() and not boards[~legal].any()


def test_a_mask_names_the_targets_of_a_copy():
    envs = make_vec("Blocks", 4)
    envs.reset(seed=10)
    mask = np.array([False, False, True, False])
    assert envs.copy_states(3, mask)[1]["seed"].tolist() == [10, 11, 13, 13]
    for sources, targets in (mask, None), (True, 2), (0, mask[:3]):
        with pytest.raises(TypeError, match="by its index"):
            envs.copy_states(sources, targets)


def test_a_state_of_a_mode_that_starts_alike_is_refused():
    sprint, marathon = make("Blocks", mode="sprint").unwrapped, make("Blocks").unwrapped
    for env in sprint, marathon:
        env.reset(seed=0)
    with pytest.raises(ValueError, match="other settings"):
        marathon.set_state(sprint.get_state())


def test_what_has_no_effect_gets_a_warning():
    with pytest.warns(UserWarning, match="difficulty has no effect"):
        make("Rings").reset(options={"difficulty": "hard"})
    with pytest.warns(UserWarning, match="difficulty has no effect"):
        make_vec("Rings", 2, settings=[{"difficulty": "easy"}, {"difficulty": "hard"}])
    with pytest.warns(UserWarning, match="dt20 has no seat"):
        make("Blocks", opponent="dt20")
    with pytest.raises(ValueError, match="dict of weights"):
        make("Blocks", rewards={})
