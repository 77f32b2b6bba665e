"""Finishes setting up a sandbox from the inside, before any of the bot's code is loaded."""

from __future__ import annotations

import json
import os
import resource
import stat

MAX_OPEN_FILES = 1024  # which bounds the memory held in pipes and sockets


def confine() -> None:
    settings = json.loads(os.environ.pop("PLAYFIELD_SANDBOX"))
    user = settings["user"]
    os.setsid()  # away from the terminal, and from the process group that ends the sandbox
    os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)  # Playfield passes on what its own parent left open
    os.umask(0o022)
    for folder in settings["copies"]:
        copy(folder["from"], folder["to"], user if folder["owned"] else 0)
    if user:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)  # this drops the capabilities too
    os.chdir(settings["dir"])
    os.environ["PWD"] = settings["dir"]
    limit(resource.RLIMIT_DATA, settings["memory"])
    limit(resource.RLIMIT_NPROC, settings["processes"])
    limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    limit(resource.RLIMIT_CORE, 0)


def copy(source: str, target: str, owner: int) -> None:
    """Copies what a folder holds into another, and gives both to the owner unless that is 0.

    shutil.copytree would do, but importing it takes longer than copying most bots.
    """
    for entry in os.scandir(source):
        path = os.path.join(target, entry.name)
        if os.path.ismount(path) or os.path.islink(path):  # a readable folder, or part of Python
            continue
        if entry.is_symlink():
            os.symlink(os.readlink(entry.path), path)
        elif entry.is_dir():
            os.makedirs(path, exist_ok=True)
            copy(entry.path, path, owner)
        elif entry.is_file():
            copy_file(entry.path, path, owner)
        else:
            raise OSError(f"{entry.name} is not a file, a folder or a link")
    if owner:
        os.chown(target, owner, owner)


def copy_file(source: str, target: str, owner: int) -> None:
    with open(source, "rb", buffering=0) as original, open(target, "wb", buffering=0) as duplicate:
        while os.sendfile(duplicate.fileno(), original.fileno(), None, 1 << 30):
            pass
    status = os.stat(source)
    os.chmod(target, 0o755 if status.st_mode & stat.S_IXUSR else 0o644)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
    if owner:
        os.chown(target, owner, owner)


def limit(kind: int, value: int) -> None:
    """Lowers a resource's limit for good."""
    _, hard = resource.getrlimit(kind)
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(kind, (value, value))


confine()
