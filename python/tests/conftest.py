import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def build(folder, package):
    program = folder / (Path(package).name + (".exe" if os.name == "nt" else ""))
    subprocess.run(["go", "build", "-o", program, package], cwd=ROOT, check=True)
    return program


@pytest.fixture(scope="session", autouse=True)
def program(tmp_path_factory):
    if "PLAYFIELD_BIN" not in os.environ:
        os.environ["PLAYFIELD_BIN"] = str(build(tmp_path_factory.mktemp("bin"), "./cmd/playfield"))
    os.environ["PLAYFIELD_NO_OPEN"] = "true"
    os.environ["PYTHONPATH"] = str(ROOT / "python")
    return os.environ["PLAYFIELD_BIN"]


@pytest.fixture(scope="session")
def catch(tmp_path_factory):
    return build(tmp_path_factory.mktemp("bin"), "./examples/catch")


@pytest.fixture(scope="session")
def root():
    return ROOT
