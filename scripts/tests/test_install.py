"""Installs Playfield away from its checkout, in each way, and uses it."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest
from conftest import MODULE, QUICK, VERSION, run

PLATFORMS = [(system, processor) for system in ("linux", "macos", "windows") for processor in ("amd64", "arm64")]


@pytest.fixture(scope="session", params=["archive", "go install"])
def installed(request, user, tmp_path_factory):
    """A program and its user's environment. Someone who takes an archive has Python, and no Go."""
    if request.param == "go install":
        run("go", "install", f"{MODULE}/cmd/playfield@{VERSION}", cwd=tmp_path_factory.mktemp("elsewhere"), env=user)
        return Path(user["GOBIN"], "playfield"), user
    path = tmp_path_factory.mktemp("path")
    (path / "python3").symlink_to(sys.executable)
    return request.getfixturevalue("unpacked"), {"PATH": str(path), "HOME": str(path)}


@pytest.fixture
def playfield(installed, tmp_path):
    program, env = installed
    return lambda *args: run(program, *args, cwd=tmp_path, env=env).stdout


def assert_site(folder):
    (module,) = folder.glob("v*/game.wasm")
    assert module.read_bytes().startswith(b"\0asm")
    assert f'src="{module.parent.name}/' in (folder / "index.html").read_text()
    assert f"== {MODULE}\n" in (module.parent / "licences.txt").read_text()
    return module.read_bytes()


def test_a_release_has_each_platform_with_its_checksum(release, repository, tmp_path):
    sums = dict(line.split()[::-1] for line in (release / "SHA256SUMS").read_text().splitlines())
    assert sums == {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in release.glob("playfield-*")}
    assert len(sums) == len(PLATFORMS) + 3
    for system, processor in PLATFORMS:
        name = f"playfield-{VERSION}-{system}-{processor}"
        if system == "windows":
            shutil.unpack_archive(release / f"{name}.zip", tmp_path)
        else:
            run("tar", "-xf", release / f"{name}.tar.gz", cwd=tmp_path)
        program = tmp_path / name / ("playfield.exe" if system == "windows" else "playfield")
        built = run("go", "version", "-m", program).stdout.replace("darwin", "macos").split()
        assert {f"GOOS={system}", f"GOARCH={processor}", "CGO_ENABLED=0", VERSION} <= set(built)
        assert b"prebuilt/scripts.zip" in program.read_bytes()
        licences = (program.parent / "licences.txt").read_text()
        assert all(f"== {built[i + 1]}\n" in licences for i, word in enumerate(built) if word == "dep")
    assert run("git", "status", "--porcelain", cwd=repository).stdout == ""


def test_only_the_class_server_links_a_database(release, unpacked, tmp_path):
    assert not re.search("sqlite|pgx|river|goose", run("go", "version", "-m", unpacked).stdout)
    for processor in ("amd64", "arm64"):
        name = f"playfield-class-{VERSION}-linux-{processor}"
        run("tar", "-xf", release / f"{name}.tar.gz", cwd=tmp_path)
        program, licences = tmp_path / name / "playfield-class", (tmp_path / name / "licences.txt").read_text()
        built = run("go", "version", "-m", program).stdout.split()
        assert {f"GOARCH={processor}", "modernc.org/sqlite", VERSION} <= set(built)
        assert all(f"== {built[i + 1]}\n" in licences for i, word in enumerate(built) if word == "dep")
        assert b"prebuilt/studio.zip" in program.read_bytes()


def test_the_code_for_windows_passes_vet(repository):
    packages = {str(file.parent) for file in repository.glob("**/*_windows.go")}
    assert packages
    run("go", "vet", "-trimpath", *packages, cwd=repository, env={**QUICK, "GOOS": "windows", "GOARCH": "amd64"})


def test_a_release_overwrites_nothing(repository, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not empty" in run(repository / "scripts/release", tmp_path, status=1).stderr
    assert os.listdir(tmp_path) == ["notes.txt"]


def test_the_wheel_drives_the_released_program(release, unpacked, tmp_path):
    wheel = release / f"playfield-{VERSION[1:]}-py3-none-any.whl"
    assert "playfield/py.typed" in zipfile.ZipFile(wheel).namelist()
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "packages", wheel)
    code = "import gymnasium, playfield; env = gymnasium.make('playfield/Blocks-v0'); env.reset(); env.step(0); print(playfield)"
    env = {"PATH": str(unpacked.parent), "PYTHONPATH": str(tmp_path / "packages")}
    assert str(tmp_path) in run(sys.executable, "-c", code, cwd=tmp_path, env=env).stdout


def test_it_knows_its_version(playfield):
    assert playfield("--version").startswith(f"Playfield {VERSION} (")


def test_it_serves_the_arcade(installed, tmp_path):
    program, env = installed
    command = [program, "--no-open", "--addr", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<canvas" in direct.open(server.stdout.readline().strip()).read()
        finally:
            server.terminate()


def test_it_runs_a_script(playfield):
    playfield("new", "mine")
    result = playfield("run", "mine.star", "--bot", "random", "--ticks", 100, "--record", "mine.json", "--json")
    assert json.loads(result)["ticks"] == 100
    assert playfield("replay", "mine.json", "--json") == result


def test_it_runs_a_python_bot(playfield, tmp_path):
    (tmp_path / "bot.py").write_text("class MLPlay:\n    def update(self, scene_info, keyboard):\n        return 'hard_drop'\n")
    (player,) = json.loads(playfield("run", "blocks", "--bot", "bot.py", "--json"))["players"]
    assert "error" not in player and player["observation"]["pieces"] > 5


def test_it_exports_the_arcade_and_a_script(playfield, tmp_path):
    playfield("export", "-o", "arcade")
    playfield("new", "mine")
    playfield("export", "mine.star", "-o", "mine")
    assert assert_site(tmp_path / "arcade") != assert_site(tmp_path / "mine")


def test_a_new_go_game_passes_its_exam_and_has_every_command(installed, user, tmp_path):
    program, _ = installed
    run(program, "new", "--go", "pond", cwd=tmp_path, env=user)
    module = tmp_path / "pond"
    assert f"require {MODULE} {VERSION}\n" in (module / "go.mod").read_text()
    assert "--- PASS" in run("go", "test", "-v", cwd=module, env=user).stdout
    run("go", "build", cwd=module, env=user)
    ours, theirs = (re.findall(r"^  ([a-z]+) ", run(each, "--help").stdout, re.MULTILINE) for each in (program, module / "pond"))
    assert "export" in ours and set(ours) - {"playfield"} <= set(theirs)
    run(module / "pond", "export", "-o", "site", cwd=tmp_path, env=user)
    assert b"example/pond" in assert_site(tmp_path / "site")
