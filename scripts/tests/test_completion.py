"""Presses Tab in real shells."""

import os
import pty
import select
import shutil
import signal

import pytest

SHELLS = {
    "bash": (["--norc"], 'eval "$(playfield completion bash)"'),
    "zsh": (["--no-rcs"], 'eval "$(playfield completion zsh)"'),
}


def read_until(terminal, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([terminal], [], [], 30)[0], f"waiting for {text!r}, got {seen!r}"
        seen += os.read(terminal, 4096)


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_games_settings_and_files(shell, unpacked, tmp_path):
    flags, setup = SHELLS[shell]
    program = shutil.which(shell)
    assert program, f"{shell} is not installed"
    (tmp_path / "my game.star").touch()
    env = {"PATH": f"{unpacked.parent}:/usr/bin:/bin", "HOME": str(tmp_path), "TERM": "xterm"}
    pid, terminal = pty.fork()
    if pid == 0:
        os.chdir(tmp_path)
        os.execve(program, [shell, *flags, "-i"], env)
    try:
        os.write(terminal, f"{setup}; echo rea''dy\n".encode())
        read_until(terminal, "ready")
        for typed, words in {
            "ru\tbl\t--bot dell\t": "<run><blocks><--bot><dellacherie>",
            "play blocks --set mo\tspr\t": "<play><blocks><--set><mode=sprint>",
            "export my\t": "<export><my game.star>",
        }.items():
            # Ctrl-A goes back to have the finished line printed, and not run.
            os.write(terminal, f"playfield {typed}\x01printf '<%s>' \n".encode())
            read_until(terminal, words)
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        os.close(terminal)
