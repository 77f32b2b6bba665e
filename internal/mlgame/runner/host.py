"""Runs the class of an MLGame game a step at a time, for internal/mlgame/runner.

Scenes go to the bots as pickles. Bots are not trusted, so their commands come back as plain data.
"""

from __future__ import annotations

import base64
import enum
import importlib.abc
import importlib.machinery
import importlib.util
import inspect
import itertools
import json
import math
import os
import pickle
import re
import sys
import traceback
import types
import warnings
from collections.abc import Sequence
from typing import Any

from playfield_host import Channel, describe, load_plain, seed, stop_before_writing


class ReportedError(Exception):
    """A failure of the game, with the fields of the reply that reports it."""

    def __init__(self, **reply: Any) -> None:
        super().__init__()
        self.reply = reply


def main() -> None:
    channel = Channel()
    try:
        host = Host(channel, channel.receive())
        while message := channel.receive():
            getattr(host, message["type"])(message)
    except ReportedError as error:
        channel.send(error.reply)
        sys.exit(1)
    except BaseException as error:  # noqa: BLE001 - sys.exit ends a game too
        channel.send({"error": describe(error)})
        sys.exit(1)


class Host:
    """A game, with a method for each of Playfield's messages."""

    def __init__(self, channel: Channel, start: dict[str, Any]) -> None:
        self.channel = channel
        self.names = [seat["ai_name"] for seat in start["seats"]]
        self.watched = start["watched"]
        self.frames = 0
        self.players = 0  # as many as the game last had scenes for

        params = pack(start["params"])  # before the game can change them
        known = set(sys.path)
        sys.path.append(start["folder"])
        if start["import_from_cwd"]:
            sys.meta_path.append(WorkingDirectoryFinder())
        seed(start["seed"])
        if start["write_marker"]:
            stop_before_writing(start["write_marker"])
        warnings.filterwarnings("ignore", "pkg_resources is deprecated|Your system is avx2 capable")  # pygame's, on each start
        cls = load(start["folder"], start["args"] or [])
        order_sprites()
        if not start["validate"]:
            skip_validation()
        self.game = build(cls, start["params"], start["seats"])
        if pygame := sys.modules.get("pygame"):  # as MLGame's window does
            pygame.display.init()
            pygame.font.init()
        init = self.game.get_scene_init_data()
        added = [path for path in dict.fromkeys(sys.path) if path not in known] or [start["folder"]]
        channel.send({"params": params, "path": added, "init": with_absolute_paths(to_json(init)) if self.watched else None})

    def begin(self, message: dict[str, Any]) -> None:
        if message.get("reset"):
            self.game.reset()
        self.channel.send(self.observe(ended=False))

    def step(self, message: dict[str, Any]) -> None:
        commands: dict[str, Any] = dict.fromkeys(self.names)
        refused: dict[str, str] = {}
        for name, text in zip(self.names, message["commands"]):
            try:
                commands[name] = load_plain(text) if text else None
            except Exception as error:  # noqa: BLE001 - a bot can send any text
                refused[name] = (
                    f"the game cannot read its command ({error!s:.200}); return plain strings, numbers, lists or dicts"
                )
        status = self.update(commands)
        self.frames += 1
        # Built even if it is not watched: a game may draw random numbers or change itself in here.
        frame = self.game.get_scene_progress_data()
        ended = isinstance(status, str) and status in ("RESET", "QUIT")
        answer = self.observe(ended)
        answer.update(ended=ended, quit=ended and status == "QUIT")
        if refused:
            answer["refused"] = [refused.get(name, "") for name in self.names]
        if self.watched and not message.get("replayed"):
            self.send_frame({**(frame if isinstance(frame, dict) else to_json(frame)), "frame": self.frames})
        self.channel.send(answer)

    def result(self, message: dict[str, Any]) -> None:
        try:
            result = to_json(self.game.get_game_result())
        except Exception as error:
            if not message.get("unfinished"):
                raise
            print(f"The game has no result for an unfinished round: {error!r}")
            result = {"attachment": []}
        self.channel.send({"result": result})

    def send_frame(self, frame: dict[str, Any]) -> None:
        try:
            self.channel.send({"type": "game_progress", "data": frame})
        except TypeError:
            self.channel.send({"type": "game_progress", "data": to_json(frame)})

    def observe(self, ended: bool) -> dict[str, Any]:
        """Returns what each bot is to see, or nothing while the game has switched them off."""
        data = self.game.get_data_from_game_to_player()  # even then: a game may change itself in here
        self.players = sum(map(is_player, data))
        if not ended and not getattr(self.game, "ai_enabled", True):
            return {}
        for name in self.names:
            if name not in data and 0 < self.players < len(self.names):
                raise ReportedError(players=self.players)
            if name not in data:
                raise KeyError(f"get_data_from_game_to_player gave nothing for {name}")
        scenes = [data[name] for name in self.names]
        answer: dict[str, Any] = {"scenes": [pack(scene) for scene in scenes]}
        if any(out := [scene.get("status", "GAME_ALIVE") != "GAME_ALIVE" for scene in scenes]):
            answer["out"] = [bool(each) for each in out]
        if ended:
            answer["statuses"] = [str(to_json(scene.get("status"))) for scene in scenes]
        return answer

    def update(self, commands: dict[str, Any]) -> Any:
        try:
            return self.game.update(dict(commands))
        except (TypeError, AttributeError, LookupError) as error:
            key = error.args[0] if isinstance(error, KeyError) and error.args else None
            # Scenes for more players prove nothing alone, since some games always make them for their maximum.
            if is_player(key) and len(self.names) < int(str(key)[:-1]) <= self.players:
                raise ReportedError(players=self.players) from None
            *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
            held = {id(value) for value in frame.f_locals.values() if value is not None}
            raise ReportedError(error=describe(error), malformed=[id(commands[name]) in held for name in self.names]) from None


def is_player(name: object) -> bool:
    return isinstance(name, str) and re.fullmatch("[0-9]{1,3}P", name) is not None


class WorkingDirectoryFinder(importlib.abc.MetaPathFinder):
    """Imports from the working directory, as "python -m" does, but only what is nowhere else.

    On sys.path, a bot's package src would replace a game's that has no __init__.py.
    """

    def __init__(self) -> None:
        self._folder = os.getcwd()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.PathFinder.find_spec(name, [self._folder]) if path is None else None


def load(folder: str, args: list[str]) -> Any:
    """Runs a game's config.py, and returns its class."""
    file = os.path.join(folder, "config.py")
    sys.argv = [file, *args]
    spec: Any = importlib.util.spec_from_file_location("config", file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    try:
        return module.GAME_SETUP["game"]
    except (AttributeError, KeyError, TypeError):
        raise TypeError('config.py must define GAME_SETUP = {"game": TheGamesClass}') from None


def order_sprites() -> None:
    """Hashes pygame's sprites in order of creation. Otherwise a set of them is ordered by address, which no seed determines."""
    sprite: Any = getattr(sys.modules.get("pygame.sprite"), "Sprite", None)
    if sprite is None or sprite.__hash__ is not object.__hash__:
        return
    serial_numbers: dict[int, int] = {}
    counter = itertools.count(1)

    def new(cls: Any, *_: Any, **__: Any) -> Any:
        made = super(sprite, cls).__new__(cls)
        serial_numbers[id(made)] = next(counter)
        return made

    sprite.__new__ = staticmethod(new)
    sprite.__hash__ = lambda self: serial_numbers.get(id(self)) or object.__hash__(self)  # older ones keep their hashes


def skip_validation() -> None:
    """Switches off MLGame's check of each frame, which only reads it, and is slow."""
    module: Any = sys.modules.get("mlgame.view.decorator")
    if hasattr(module, "assert_game_progress_data"):
        module.assert_game_progress_data = lambda *_: None


def build(cls: Any, params: dict[str, Any], seats: list[dict[str, str]]) -> Any:
    """Makes a game, with the later releases' list of bots if its class can take that."""
    keywords = {"user_num": len(seats), **params}
    if any(p.name == "group_ai_list" or p.kind is p.VAR_KEYWORD for p in inspect.signature(cls).parameters.values()):
        entry = getattr(sys.modules.get("mlgame.argument.model"), "GroupAI", types.SimpleNamespace)
        keywords["group_ai_list"] = [entry(**seat) for seat in seats]
    return cls(**keywords)


def pack(value: Any) -> str:
    return base64.b64encode(pickle.dumps(value, 4)).decode()


def to_json(value: Any) -> Any:
    """Returns a value as strict JSON can hold it."""
    if isinstance(value, enum.Enum):
        return to_json(value.value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, dict):
        return {key if isinstance(key, str) else json.dumps(to_json(key)): to_json(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [to_json(item) for item in value]
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return to_json(value.tolist())
    if hasattr(value, "model_dump"):  # later releases use pydantic's models
        return to_json(value.model_dump(by_alias=True))
    if hasattr(value, "__fields__") or hasattr(value, "__dataclass_fields__"):
        return to_json(vars(value))
    return str(value)


def with_absolute_paths(init: Any) -> Any:
    """Makes the paths of init data absolute, so that they hold outside the game's working directory."""
    for key in ("assets", "sounds", "musics"):
        for asset in init.get(key) or []:
            if asset.get("file_path"):
                asset["file_path"] = os.path.abspath(asset["file_path"])
    return init
