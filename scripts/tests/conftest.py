"""Publishes this working tree as a tagged Git repository, which Go fetches in place of the real one."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULE = (ROOT / "go.mod").read_text().split()[1]
VERSION = "v" + re.search(r'^version = "(.*)"', (ROOT / "python/pyproject.toml").read_text(), re.MULTILINE)[1]
GOFLAGS = os.environ.get("GOFLAGS", "")
# Six platforms compile in three quarters of the time without the optimiser.
QUICK = {**os.environ, "CGO_ENABLED": "0", "GOFLAGS": f"{GOFLAGS} '-gcflags=all=-N -l -dwarf=false -c=1'"}


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=3000, check=False, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "playfield"
    unpublished = shutil.ignore_patterns(".git", ".tools", ".venv", "venv", "node_modules", "dist", ".*_cache")
    shutil.copytree(ROOT, folder, ignore=unpublished)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    for command in (["init"], ["add", "."], ["commit", "-m", "Publish"], ["tag", VERSION]):
        run(*git, *command, cwd=folder, env=env)
    return folder


@pytest.fixture(scope="session")
def user(repository, tmp_path_factory):
    """The environment of someone with Go, who has fetched nothing yet. It needs no network."""
    run("go", "mod", "download", cwd=ROOT)
    fetched = Path(run("go", "env", "GOMODCACHE").stdout.strip(), "cache/download")
    path = tmp_path_factory.mktemp("go")
    return {
        **os.environ,
        "GOBIN": str(path / "bin"),
        "GOMODCACHE": str(path / "modules"),
        "GOFLAGS": f"{GOFLAGS} -modcacherw",
        "GOPROXY": fetched.as_uri(),
        "GONOPROXY": MODULE,
        "GOSUMDB": "off",
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{repository.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": f"https://{MODULE}",
    }


@pytest.fixture(scope="session")
def release(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    run(repository / "scripts/release", "my dist", cwd=folder, env=QUICK)
    return folder / "my dist"


@pytest.fixture(scope="session")
def unpacked(release, tmp_path_factory):
    """The program from this platform's archive."""
    system, processor = run("go", "env", "GOOS", "GOARCH").stdout.replace("darwin", "macos").split()
    folder, name = tmp_path_factory.mktemp("unpacked"), f"playfield-{VERSION}-{system}-{processor}"
    run("tar", "-xf", release / f"{name}.tar.gz", cwd=folder)
    return folder / name / "playfield"
