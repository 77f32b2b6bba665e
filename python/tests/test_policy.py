"""A policy scores as a bot what it scores in the environment. Classes with PyTorch's names stand in for its modules."""

import json
import subprocess
import sys
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import playfield
from playfield import policy

TICKS = 400
SCRIPT = """
x, score = 0, 0
def update():
    global x, score
    x += keyboard.right - keyboard.left
    score += x % 3
def observe():
    return {"x": x, "phase": score % 7}
"""
HASHING = """
import zlib
def act(seen):
    parts = [seen[name] for name in sorted(seen)] if isinstance(seen, dict) else [seen]
    return zlib.crc32(b"".join(repr((part.dtype.name, part.shape)).encode() + part.tobytes() for part in parts)) % COUNT
"""
RESEARCH = {"game": "blocks", "settings": {"mode": "research"}, "actions": "placements"}


def named(name, *bases, **fields):
    thing = type(name, bases, {})()
    vars(thing).update(fields)
    return thing


def mlp(inputs, outputs):
    """Returns a Sequential, and the function that it computes."""
    random = np.random.default_rng(inputs)
    w1, b1, w2 = (random.normal(size=shape).astype(np.float32) / 4 for shape in [(8, inputs), 8, (outputs, 8)])
    model = named("Sequential", list)
    model += [named("Flatten"), named("Linear", weight=w1, bias=b1), named("Tanh"), named("Linear", weight=w2, bias=None)]
    return model, lambda x: np.tanh((np.asarray(x, float) @ w1.T + b1).astype(np.float32)).astype(float) @ w2.T


def run(program, *arguments):
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, check=False)


def play(program, bot, options, seed=3):
    settings = [f"--set={name}={value}" for name, value in options.get("settings", {}).items()]
    done = run(program, "run", options["game"], "--bot", bot, "--python", sys.executable, "--seed", seed, "--ticks", TICKS,
               "--bot-timeout=0", "--json", *settings)  # fmt: skip
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_same_game(program, bot, options, env, act):
    seen, _ = env.reset(seed=3)
    ended, chosen = False, set()
    while not ended:
        chosen.add(action := int(act(seen)))
        seen, _, terminated, truncated, info = env.step(action)
        ended = terminated or truncated
    env.save_recording(bot.with_name("trained.json"))
    env.close()
    trained, played = json.loads(bot.with_name("trained.json").read_text())["checks"][-1], play(program, bot, options)
    assert "error" not in played["players"][0]
    assert (played["players"][0]["score"], played["hash"]) == (info["score"], trained["hash"])
    assert len(chosen) > 1


def make(options):
    return playfield.PlayfieldEnv(**options, max_ticks=TICKS)


@pytest.fixture
def script(tmp_path):
    (tmp_path / "walk.py").write_text(SCRIPT)
    return tmp_path / "walk.py"


@pytest.mark.parametrize(
    "options",
    [
        {"game": "blocks", "settings": {"mode": "classic"}, "frame_skip": 3},
        {**RESEARCH, "boards": True},
        {"game": "blocks", "observation": "rgb", "size": (12, 16), "frame_skip": 40},
        {"game": None, "frame_skip": 4},
    ],
)
def test_a_wrapped_policy_plays_the_environments_game(program, tmp_path, script, options):
    options = {**options, "game": options["game"] or script}
    env, scope = make(options), {}
    code = HASHING.replace("COUNT", str(env.action_space.n))
    exec(code, scope)  # noqa: S102
    arguments = {name: value for name, value in options.items() if name not in ("game", "settings")}
    (tmp_path / "bot.py").write_text(f"{code}\nfrom playfield.policy import as_bot\nMLPlay = as_bot(act, **{arguments})")
    assert_same_game(program, tmp_path / "bot.py", options, env, scope["act"])


def test_a_wrapped_policy_must_return_one_number():
    with pytest.raises(TypeError, match="take the first"):
        policy.as_bot(lambda _: (1, None))().playfield_act({"state": {"dtype": "uint8", "shape": [0], "data": ""}})


@pytest.mark.parametrize("game", ["rings", None])
def test_a_network_over_the_array(program, tmp_path, script, game):
    options = {"game": game or script, "frame_skip": 4}
    env = make(options)
    model, forward = mlp(env.observation_space.shape[0], env.action_space.n)
    policy.export(model, env, tmp_path / "net.json", scale=0.5)
    assert_same_game(program, tmp_path / "net.json", options, env, lambda seen: forward(seen * 0.5).argmax())


@pytest.mark.parametrize(("part", "masked"), [("state", True), ("state", False), ("features", True), ("boards", True)])
def test_a_network_that_places(program, tmp_path, part, masked):
    options = {**RESEARCH, "boards": True}
    env = make(options)
    shape = env.observation_space[part].shape
    model, forward = mlp(shape[0], env.action_space.n) if part == "state" else mlp(int(np.prod(shape[1:])), 1)

    def act(seen):
        scores = forward(seen[part]) if part == "state" else forward(seen[part].reshape(shape[0], -1))[:, 0]
        return np.where(seen["action_mask"] | (not masked), scores.astype(np.float32), -np.inf).argmax()

    policy.export(model, env, tmp_path / "net.json", masked=masked)
    assert_same_game(program, tmp_path / "net.json", options, env, act)


def actor_critic(modules, space):
    parts = {"mlp_extractor": SimpleNamespace(policy_net=modules[:-1]), "action_net": modules[-1], "normalize_images": True}
    return SimpleNamespace(
        policy=named("ActorCriticPolicy", observation_space=space, pi_features_extractor=named("FlattenExtractor"), **parts)
    )


def test_stable_baselines_pictures_are_scaled_and_transposed(program, tmp_path):
    options = {"game": "blocks", "observation": "rgb", "size": (6, 8), "frame_skip": 40}
    env = make(options)
    modules, forward = mlp(144, env.action_space.n)
    first = modules[1]  # so small a picture changes little, so make the network sensitive to that
    first.bias[:] = -first.weight @ env.reset(seed=0)[0].transpose(2, 0, 1).ravel() / 255
    policy.export(actor_critic(modules, gymnasium.spaces.Box(0, 255, (3, 6, 8), np.uint8)), env, tmp_path / "net.json")
    assert_same_game(
        program, tmp_path / "net.json", options, env, lambda seen: forward(seen.transpose(2, 0, 1).ravel() / 255).argmax()
    )


def test_an_environment_unlike_the_models_own_is_refused(tmp_path):
    env, trained = (gymnasium.make("playfield/Shooter-v0", frame_skip=skip) for skip in (1, 4))
    model = SimpleNamespace(policy=actor_critic(mlp(154, 18), env.observation_space), env=trained)
    with pytest.raises(ValueError, match="trained with frame_skip=4, and env has 1"):
        policy.export(model, env, tmp_path / "a.json")


def test_vec_normalize_is_exported(program, tmp_path):
    options = {"game": "shooter", "frame_skip": 4}
    env = make(options)
    length = env.observation_space.shape[0]
    modules, forward = mlp(length, env.action_space.n)
    statistics = SimpleNamespace(mean=np.linspace(-0.1, 0.1, length), var=np.linspace(0.01, 1, length))
    wrapped = named(
        "VecNormalize", venv=named("DummyVecEnv", envs=[env]), norm_obs=True, obs_rms=statistics, clip_obs=2, epsilon=1e-8
    )
    policy.export(actor_critic(modules, env.observation_space), wrapped, tmp_path / "net.json")

    def act(seen):
        return forward(np.clip((seen - statistics.mean) / np.sqrt(statistics.var + 1e-8), -2, 2)).argmax()

    assert_same_game(program, tmp_path / "net.json", options, env, act)


def test_what_cannot_be_exported_is_named_and_replaces_nothing(tmp_path):
    env, path = make(RESEARCH), tmp_path / "net.json"
    path.write_text("earlier")
    model, _ = mlp(9, 1)
    diverged = [named("Linear", weight=np.full((1, 9), np.nan), bias=None)]
    for message, faulty, wrapped in [
        ("Conv2d cannot be exported", [named("Conv2d"), model], env),
        ("Softmax cannot be exported", [named("Softmax"), model], env),
        ("takes 5 inputs", mlp(5, 1)[0], env),
        ("has 2 outputs", mlp(env.observation_space["state"].shape[0], 2)[0], env),
        ("holds NaN", diverged, env),
        ("FrameStackObservation", model, gymnasium.wrappers.FrameStackObservation(env, 2)),
        ("holds none", model, "blocks"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            policy.export(faulty, wrapped, path)
    env.close()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("net.json", "earlier")]


def test_a_network_outlives_an_edit_of_its_script_or_says_why_not(program, tmp_path, script):
    env, net = make({"game": script}), tmp_path / "net.json"
    policy.export(mlp(2, env.action_space.n)[0], env, net)
    env.close()
    before = play(program, net, {"game": script})["players"][0]["score"]
    script.write_text(SCRIPT.replace('{"x"', '{"added": 5, "x"'))
    assert play(program, net, {"game": script})["players"][0]["score"] == before
    assert 'has gained "added"' in run(program, "run", script, "--bot", net, "--ticks=1").stderr
    script.write_text(SCRIPT.replace('"phase"', '"beat"'))
    assert 'no longer has "phase"' in run(program, "run", script, "--bot", net).stderr


def test_a_network_is_an_opponent_that_a_state_restores(tmp_path):
    options = {"game": "blocks", "mode": "versus", "frame_skip": 3}
    env = make(options)
    policy.export(mlp(env.observation_space.shape[0], env.action_space.n)[0], env, tmp_path / "net.json")
    env.close()
    env = make({**options, "opponent": tmp_path / "net.json"})
    env.reset(seed=1)
    env.step(0)
    state, hashes = env.get_state(), []
    for _ in range(2):
        env.set_state(state)
        for _ in range(40):
            env.step(0)
        env.save_recording(tmp_path / "game.json")
        recording = json.loads((tmp_path / "game.json").read_text())
        hashes.append(recording["checks"][-1]["hash"])
    env.close()
    assert hashes[0] == hashes[1]
    assert len(recording["players"][1]["inputs"]) > 2
