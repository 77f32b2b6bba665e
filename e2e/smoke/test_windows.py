"""Runs the Windows build under Wine, and compares its results with this platform's."""

import json
import os
import shutil
import subprocess
import urllib.request
from contextlib import contextmanager
from functools import partial
from subprocess import PIPE

import pytest
from conftest import PROGRAM, ROOT, run, serve

RECORDINGS = sorted([*ROOT.glob("games/testdata/*.json"), *ROOT.glob("internal/replay/testdata/*.json")])
PYTHON = ROOT / ".tools/windows-python/python.exe"


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    """The environment of a new Windows installation."""
    prefix = tmp_path_factory.mktemp("wine")
    env = {
        **os.environ,
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # no downloads of Mono or Gecko, and no desktop menus
        "DISPLAY": "",
        "WAYLAND_DISPLAY": "",
        "LC_ALL": "C.UTF-8",
    }
    # Wine's services inherit the output of the command that starts them, so it must not be a pipe.
    call = partial(subprocess.check_call, env=env, timeout=300)
    call(["wineserver", "--persistent"])
    try:
        call(["wine", "wineboot", "--init"])
        supply_process_prng(prefix / "drive_c/windows/system32/bcryptprimitives.dll", tmp_path_factory.mktemp("dll"))
        yield env
    finally:
        call(["wineserver", "--kill"])
        call(["wineserver", "--wait"])
        shutil.rmtree(prefix)  # it is large, and pytest would keep it


def supply_process_prng(dll, folder):
    """Go's runtime needs ProcessPrng, which Wine 8 lacks. This library forwards it to the older RtlGenRandom."""
    if dll.exists():
        return
    (folder / "exports.def").write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run("x86_64-w64-mingw32-as", "-o", "empty.o", os.devnull, cwd=folder)
    run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", dll, "empty.o", "exports.def", cwd=folder)


@pytest.fixture(scope="session")
def exe(tmp_path_factory):
    path = tmp_path_factory.mktemp("build") / "playfield.exe"
    run("go", "build", "-o", path, "./cmd/playfield", cwd=ROOT, env={**os.environ, "GOOS": "windows", "GOARCH": "amd64"})
    return path


@pytest.fixture
def windows(wine, exe, tmp_path):
    return lambda *args: run("wine", exe, *args, cwd=tmp_path, env=wine, input="")


@pytest.fixture
def native(tmp_path):
    return lambda *args: run(PROGRAM, *args, cwd=tmp_path)


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.name)
def test_a_stored_recording_replays_to_the_same_hash(recording, windows, native, tmp_path):
    shutil.copy(recording, tmp_path)
    result = json.loads(windows("replay", recording.name, "--json"))
    assert result["hash"] == json.loads(recording.read_text())["checks"][-1]["hash"]
    assert result == json.loads(native("replay", recording.name, "--json"))


def test_a_script_runs_and_its_recording_replays_here(windows, native):
    windows("new", "mine")
    result = json.loads(windows("run", "mine.star", "--bot", "random", "--ticks", 100, "--record", "mine.json", "--json"))
    assert result["ticks"] == 100
    assert result == json.loads(native("replay", "mine.json", "--json"))


@pytest.mark.skipif(not PYTHON.exists(), reason="installing a Python for Windows needs micromamba")
def test_a_file_that_is_open_loses_no_game(wine, exe, native, tmp_path):
    popen = partial(subprocess.Popen, cwd=tmp_path, env=wine, text=True, stdin=PIPE, stdout=PIPE, stderr=PIPE)

    def start(*args):
        return popen(["wine", exe, "run", "blocks", "--record", "game.json", *args])

    @contextmanager
    def held_open():
        with popen(["wine", PYTHON, "-c", "file = open('game.json'); print('open', flush=True); open(0).read()"]) as holder:
            assert holder.stdout.readline() == "open\n"
            yield

    (tmp_path / "game.json").write_text("old")
    with held_open(), start() as early:
        result, errors = early.communicate(timeout=300)
    assert early.returncode == 1 and not result and "open in another program" in errors

    # This bot keeps the game going until the file has been opened.
    (tmp_path / "bot.py").write_text(
        "import os, time\n"
        "class MLPlay:\n"
        "    def update(self, scene_info, keyboard):\n"
        "        print('playing', flush=True)\n"
        f"        while not os.path.exists({f'Z:{tmp_path}/go'!r}):\n"
        "            time.sleep(0.05)\n"
        "        return 'hard_drop'\n"
    )
    with start("--bot", "bot.py", "--bot-timeout", "0", "--python", f"Z:{PYTHON}") as late:
        assert "playing" in late.stderr.readline()
        with held_open():
            (tmp_path / "go").touch()
            result, errors = late.communicate(timeout=300)
    assert late.returncode == 1 and "saved as game-2.json" in errors
    assert result == native("replay", "game-2.json")
    assert (tmp_path / "game.json").read_text() == "old"


def test_it_serves_the_page(wine, exe):
    with serve("wine", exe, env=wine) as url:
        assert b"<canvas" in urllib.request.urlopen(url, timeout=60).read()
        # Browsers refuse a module of another type, and on Windows Go reads types from the registry.
        assert urllib.request.urlopen(url + "main.js", timeout=60).headers.get_content_type() == "text/javascript"


@pytest.mark.skipif(not PYTHON.exists(), reason="installing a Python for Windows needs micromamba")
def test_a_python_bot_plays_the_same_game(windows, native, tmp_path):
    (tmp_path / "bot.py").write_text("class MLPlay:\n    def update(self, scene_info, keyboard):\n        return 'hard_drop'\n")
    command = ["run", "blocks", "--bot", "bot.py", "--seed", 1, "--bot-timeout", 0, "--json"]
    result = json.loads(windows(*command, "--python", f"Z:{PYTHON}"))
    (player,) = result["players"]
    assert "error" not in player and player["observation"]["pieces"] > 5
    assert result["hash"] == json.loads(native(*command))["hash"]


def test_a_bot_in_this_folder_is_suggested(wine, exe, tmp_path):
    shutil.copy(exe, tmp_path / "mybot.exe")
    command = ["wine", exe, "run", "blocks", "--bot", "exec:mybot.exe"]
    refused = subprocess.run(command, cwd=tmp_path, env=wine, input="", capture_output=True, text=True, timeout=300, check=False)
    assert refused.returncode == 1 and r"write .\mybot.exe" in refused.stderr


@pytest.mark.skipif(not PYTHON.exists(), reason="installing a Python for Windows needs micromamba")
def test_the_python_package_finds_a_program_without_its_extension(wine, tmp_path):
    (tmp_path / "mygame.exe").touch()
    shutil.copy(ROOT / "python/playfield/_engine.py", tmp_path)
    code = "import _engine; print(_engine.find_program('./mygame'))"
    assert run("wine", PYTHON, "-c", code, cwd=tmp_path, env=wine, input="").strip().lower().endswith(r"\mygame.exe")
