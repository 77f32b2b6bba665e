"""Runs the class of an MLGame game a step at a time, for internal/mlgame/runner.

Scenes for bots and their commands pass through Playfield as pickles.
"""

from __future__ import annotations

import base64
import enum
import importlib.util
import inspect
import itertools
import json
import math
import os
import pickle
import sys
import types
import warnings
from typing import Any

from playfield_host import Channel, describe, seed

MAX_ACCEPTED = 100_000  # commands


def main() -> None:
    channel = Channel()
    try:
        host = Host(channel, channel.receive())
        while message := channel.receive():
            getattr(host, message["type"])(message)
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
        self.accepted: set[int] = set()  # the hashes of commands that the game has taken

        params = pack(start["params"])  # before the game can change them
        known = set(sys.path)
        sys.path += [start["folder"], os.getcwd()]  # "python -m" lets a game import from the working directory
        seed(start["seed"])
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
        added = [path for path in dict.fromkeys(sys.path) if path not in known and path != os.getcwd()] or [start["folder"]]
        channel.send({"params": params, "path": added, "init": with_absolute_paths(to_json(init)) if self.watched else None})

    def begin(self, message: dict[str, Any]) -> None:
        if message.get("reset"):
            self.game.reset()
        self.channel.send(self.observe(ended=False))

    def step(self, message: dict[str, Any]) -> None:
        refused: dict[str, str] = {}
        status = self.update(dict(zip(self.names, message["commands"])), refused)
        self.frames += 1
        # Built even if it is not watched: a game may draw random numbers or change itself in here.
        frame = self.game.get_scene_progress_data()
        ended = isinstance(status, str) and status in ("RESET", "QUIT")
        answer = self.observe(ended)
        answer.update(ended=ended, quit=ended and status == "QUIT")
        if refused:
            answer["refused"] = [refused.get(name, "") for name in self.names]
        if self.watched:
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
        if not ended and not getattr(self.game, "ai_enabled", True):
            return {}
        for name in self.names:
            if name not in data:
                raise KeyError(f"get_data_from_game_to_player gave nothing for {name}")
        answer: dict[str, Any] = {"scenes": [pack(data[name]) for name in self.names]}
        if ended:
            answer["statuses"] = [str(to_json(data[name].get("status"))) for name in self.names]
        return answer

    def update(self, packed: dict[str, str | None], refused: dict[str, str]) -> Any:
        """Steps the game, and notes in refused whose commands it could not take, and why.

        A bot is blamed if the game has not accepted its command before, raises with it, and steps without it.
        """
        commands: dict[str, Any] = dict.fromkeys(packed)
        for name, text in packed.items():
            try:
                commands[name] = text and pickle.loads(base64.b64decode(text))
            except Exception as error:  # noqa: BLE001 - a pickle can raise anything
                refused[name] = f"the game cannot read its command ({error}); return plain strings, numbers, lists or dicts"
        new = [name for name, text in packed.items() if commands[name] is not None and hash(text) not in self.accepted]
        try:
            status = self.game.update(dict(commands))
        except Exception as error:
            for suspects in [[name] for name in new] + [new] * (len(new) > 1):
                try:
                    status = self.game.update({**commands, **dict.fromkeys(suspects)})
                except Exception:  # noqa: BLE001, S112 - the first error is the one to report
                    continue
                why = f"{type(error).__name__}: {error!s:.500}"
                for name in suspects:
                    refused[name] = f"the game cannot take its command {commands[name]!r:.200}: {why}"
                return status
            raise
        if len(self.accepted) < MAX_ACCEPTED:
            self.accepted.update(hash(packed[name]) for name in new)
        return status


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
