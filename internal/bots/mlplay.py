"""Runs a class MLPlay, as MLGame defines it, over the bot protocol of docs/bots.md."""

from __future__ import annotations

import ast
import base64
import builtins
import functools
import importlib.abc
import importlib.util
import inspect
import io
import os
import pickle
import sys
import types
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Callable

from playfield_host import Channel, describe, dump_plain, seed, stop_before_writing

ALIVE = "GAME_ALIVE"
NO_CLASS = "the file has no class MLPlay; a bot is a class MLPlay with a method update(self, scene_info, keyboard)"
OLD_STYLE = (
    "ml_loop() is from early MLGame; write a class MLPlay instead\n"
    "Move the code before the loop to __init__(self, ai_name, *args, **kwargs), and the loop's body to\n"
    "update(self, scene_info, keyboard). Return each command instead of sending it, read scene_info as a dict,\n"
    "and remove the import of the communication module."
)


class SceneInfo(dict):  # type: ignore[type-arg]
    """An observation that fetches its placements when they are first read."""

    fetch: Callable[[], Any]

    def __missing__(self, key: str) -> Any:
        if key != "placements":
            error = KeyError(key)
            error.__notes__ = [f"scene_info has no {key!r}; it has {', '.join({**self, 'placements': 0})}"]
            raise error
        self[key] = self.fetch()
        return self[key]

    def __contains__(self, key: object) -> bool:
        return key == "placements" or super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key == "placements" else super().get(key, default)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # bots pickle these, to read where there is no Playfield


def main() -> None:
    channel = Channel()
    try:
        start = channel.receive()
        if start["type"] == "check":
            channel.send({"verdict": check(start["file"])})
        else:
            play(channel, start)
    except BaseException as error:  # noqa: BLE001 - sys.exit retires a bot too
        channel.send({"error": describe(error)})
        sys.exit(1)


def play(channel: Channel, start: dict[str, Any]) -> None:
    seed(start["seed"])
    if "write_marker" in start:
        stop_before_writing(start["write_marker"])
    params = pickle.loads(base64.b64decode(start["params"])) if "params" in start else start["settings"]
    layout = Layout(start["file"], start.get("path", []), start.get("game_ml", ""), start.get("share_ml", False))
    bot = build(load(start["file"], layout, start.get("args", [])), start, params)
    if not hasattr(bot, "update"):
        raise TypeError("class MLPlay has no method update(self, scene_info, keyboard)")
    update = caller(bot.update)
    reset = getattr(bot, "reset", lambda: None)
    arrays = getattr(bot, "playfield_arrays", None) if start.get("arrays") else None  # see playfield.policy.as_bot
    channel.send({"type": "ready", "protocol": 1, "arrays": arrays})

    def ask_for_placements() -> Any:
        channel.send({"ask": "placements"})
        return channel.receive()["placements"]

    while message := channel.receive():
        if "arrays" in message:
            channel.send(bot.playfield_act(message["arrays"]))
            continue
        pickled = "scene" in message  # from one of MLGame's own games, whose tuples stay tuples
        if pickled:
            info = pickle.loads(base64.b64decode(message["scene"]))
        else:
            info = message["observation"]
            if start["placements"]:
                info = SceneInfo(info)
                info.fetch = ask_for_placements
            info.update(frame=message["frame"], status=status(message))
            if "outcome" in message:
                info.setdefault("outcome", message["outcome"])  # a game's own field of that name comes first
        alive = info.get("status", ALIVE) == ALIVE
        ending = message["type"] == "end"
        answer = None if ending and alive else update(info, message.get("keyboard", []))
        if ending or not alive or (isinstance(answer, str) and answer == "RESET"):
            answer = None
            reset()
        if pickled and answer is not None:
            try:
                answer = {"command": dump_plain(answer)}
            except (TypeError, ValueError) as error:
                answer = {"error": f"the game cannot read its command ({error}); return plain strings, numbers, lists or dicts"}
        channel.send(answer)


def status(message: dict[str, Any]) -> str:
    """Returns how the game stands, in MLGame's words."""
    scores = message.get("scores", [])
    if message["status"] == "running":
        return ALIVE
    if len(scores) > 2:  # the status is the first player's
        return {"won": "GAME_PASS", "draw": "GAME_DRAW"}.get(message.get("outcome", ""), "GAME_OVER")
    if len(scores) != 2:
        return "GAME_PASS" if message["status"] == "won" else "GAME_OVER"
    if scores[0] == scores[1]:
        return "GAME_DRAW"
    return "GAME_1P_WIN" if scores[0] > scores[1] else "GAME_2P_WIN"


def load(file: str, layout: Layout, args: list[str]) -> Any:
    """Runs a bot's file, and returns its class."""
    folder = layout.folder
    sys.path[:0] = [folder, *layout.game]
    # MLGame is started with "python -m", which lets bots import from the working directory.
    sys.path += [layout.root, os.getcwd()]
    sys.meta_path.insert(sys.meta_path.index(PathFinder), OwnModulesFirst(layout))
    sys.argv = [file, *args]
    builtins.open = io.open = LenientOpen(layout)
    if importlib.util.find_spec("pygame") is None:
        sys.modules["pygame"] = sys.modules["pygame.locals"] = key_names()

    name = os.path.splitext(os.path.basename(file))[0]
    module = types.ModuleType(name)
    module.__file__ = file
    if "." not in name and name not in sys.modules:
        sys.modules[name] = module
    # "from .helper import x" finds its neighbours.
    package = sys.modules["_bot"] = types.ModuleType("_bot")
    package.__path__, module.__package__ = [folder], "_bot"
    # A model pickled by running the file itself has its classes in __main__.
    sys.modules["__main__"].__getattr__ = lambda name: getattr(module, name)  # type: ignore[method-assign]
    exec(compile(parse(file), file, "exec", dont_inherit=True), vars(module))  # noqa: S102
    if not hasattr(module, "MLPlay"):
        raise TypeError(NO_CLASS)
    return module.MLPlay


def parse(file: str) -> ast.Module:
    """Returns a file's code. It refuses an ml_loop before its imports can fail with a less useful error."""
    with open(file, "rb") as stream:
        data = stream.read()
    # Python reads any encoding that Windows saves, except UTF-16.
    code = data.decode("utf-16") if data.startswith((b"\xff\xfe", b"\xfe\xff")) else data
    tree = compile(code, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    if any(isinstance(node, ast.FunctionDef) and node.name == "ml_loop" for node in tree.body) and "MLPlay" not in ast.dump(tree):
        raise TypeError(OLD_STYLE)
    return tree


def inside(path: str, folder: str) -> bool:
    return bool(folder) and os.path.join(os.path.realpath(path), "").startswith(os.path.join(os.path.realpath(folder), ""))


class Layout:
    """Which folders are a bot's own, and which are its game's.

    A bot is written to lie in the game's folder ml, and is then moved: alone, with that folder, or with a copy of the game.
    """

    def __init__(self, file: str, game: list[str], game_ml: str, share_ml: bool) -> None:
        self.folder = os.path.dirname(file)
        self.game_ml, self.share_ml = game_ml, share_ml
        self.game = [path for path in game if share_ml or not inside(path, game_ml)]
        self.root = self.folder  # what stands for the game's folder
        self.ml = [os.path.join(self.folder, "ml"), self.folder]  # what stands for its folder ml
        parent = os.path.dirname(self.folder)
        for around in (self.folder, parent, os.path.dirname(parent)):
            if os.path.basename(around) == "ml" and (around == self.folder or not inside(around, game_ml)):
                self.root = os.path.dirname(around)
                self.ml.insert(0, around)
                break
        self._warned: set[str] = set()

    def is_games(self, path: str) -> bool:
        """Reports whether a path is in the game's folder ml, and is not the bot's own."""
        return inside(path, self.game_ml) and not (inside(self.folder, self.game_ml) and inside(path, self.folder))

    def warn_if_games(self, path: str) -> None:
        if path not in self._warned and os.path.isfile(path) and self.is_games(path):
            self._warned.add(path)
            print(f"warning: the bot has no {os.path.basename(path)} of its own, so it uses the one in the game's folder ml")


class OwnModulesFirst(importlib.abc.MetaPathFinder):
    """Finds a bot's own modules before its game's. A package that both have is searched in that order too."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def find_spec(self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None) -> ModuleSpec | None:
        layout = self._layout
        if name == "ml":
            return self._find_ml()
        if name.startswith("ml.") and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            layout.warn_if_games(spec.origin)
        if path is not None or not (games := PathFinder.find_spec(name, layout.game)):
            return None
        own = PathFinder.find_spec(name, [layout.folder, layout.root])
        return merge(own, games) if own and (own.origin or games.origin) else None

    def _find_ml(self) -> ModuleSpec:
        layout = self._layout
        own = PathFinder.find_spec("ml", [layout.root]) or ModuleSpec("ml", None, is_package=True)
        if own.submodule_search_locations is None:  # the bot's ml.py
            return own
        own.submodule_search_locations = list(layout.ml)
        elsewhere = [path for path in sys.path if layout.share_ml or not layout.is_games(os.path.join(path, "ml"))]
        other = PathFinder.find_spec("ml", elsewhere)
        return merge(own, other) if other else own


def merge(own: ModuleSpec, other: ModuleSpec) -> ModuleSpec:
    """Returns own, unless only other has code. If both are packages, it searches the folders of both."""
    chosen = own if own.origin or not other.origin else other
    if own.submodule_search_locations is not None and other.submodule_search_locations is not None:
        chosen.submodule_search_locations = list(
            dict.fromkeys([*own.submodule_search_locations, *other.submodule_search_locations])
        )
    return chosen


class LenientOpen:
    """An open that reads from the bot's folder what a relative path does not find, or finds among the game's bots.

    A path such as "ml/model.pickle" holds only where its author started MLGame. This is not a function,
    since a class that stores open, as pathlib's does in Python 3.10, would bind a function as a method.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout, self._open = layout, builtins.open
        self._written: set[str] = set()
        functools.update_wrapper(self, builtins.open)

    def __call__(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if isinstance(file, (str, os.PathLike)) and not os.path.isabs(file):
            path = os.path.abspath(file)
            if "r" not in mode:
                self._written.add(path)
            elif not os.path.exists(path) or (path not in self._written and self._layout.is_games(path)):
                file = self._find_own(os.fsdecode(file)) or file
                self._layout.warn_if_games(os.path.abspath(file))
        return self._open(file, mode, *args, **kwargs)

    def _find_own(self, name: str) -> str | None:
        parts = name.replace("\\", "/").split("/")
        beside = (os.path.join(self._layout.folder, *parts[i:]) for i in range(len(parts)))
        return next((path for path in beside if os.path.isfile(path)), None)


def key_names() -> types.ModuleType:
    """Returns a stand-in for pygame with the keys that bots are told of."""
    module = types.ModuleType("pygame")
    keys = {f"K_{letter}": ord(letter) for letter in "abcdefghijklmnopqrstuvwxyz0123456789"}
    keys.update({f"K_{name}": 1073741903 + i for i, name in enumerate(["RIGHT", "LEFT", "DOWN", "UP"])})
    vars(module).update(keys, K_SPACE=32, K_RETURN=13, K_ESCAPE=27, locals=module)

    def missing(name: str) -> Any:
        raise AttributeError(f"pygame is not installed, so there is no pygame.{name}; run: python -m pip install pygame")

    module.__getattr__ = missing  # type: ignore[method-assign]
    return module


def build(cls: Any, start: dict[str, Any], params: dict[str, Any]) -> Any:
    """Makes a bot with whichever of MLGame's arguments, old or new, its class takes."""
    if cls.__init__ is object.__init__:
        return cls()
    name = f"{start['player'] + 1}P"
    offered = {"ai_name": name, "game_params": params, "side": name, "player": name}
    offered.update(group=start.get("group", "A"), ai_label=start.get("label", name))
    parameters = inspect.signature(cls).parameters.values()
    named = [p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    given = {p.name: offered[p.name] for p in named if p.name in offered}
    if named and named[0].name not in given and named[0].default is named[0].empty:
        given[named[0].name] = name
    if any(p.kind is p.VAR_KEYWORD for p in parameters):
        given.update({key: offered[key] for key in ("ai_name", "game_params", "group", "ai_label")})
    return cls(**given)


def caller(update: Any) -> Callable[[Any, list[int]], Any]:
    """Returns a bot's update as one that takes the keyboard."""
    try:
        inspect.signature(update).bind(None, None)
    except TypeError:
        return lambda info, _: update(info)
    return update  # type: ignore[no-any-return]


def check(file: str) -> str:
    """Says what a bot's file is, without running it."""
    tree = parse(file)
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == "MLPlay":
            methods = [item.name for item in node.body if isinstance(item, ast.FunctionDef)]
            if "update" not in methods and not node.bases:
                raise TypeError(f"line {node.lineno}: class MLPlay has no method update(self, scene_info, keyboard)")
            return "a Python bot: class MLPlay"
    for node in ast.walk(tree):
        if isinstance(node, ast.alias) and (node.asname or node.name) in ("MLPlay", "*"):
            return "a Python bot that imports its class MLPlay"
        if isinstance(node, ast.Name) and node.id == "MLPlay" and isinstance(node.ctx, ast.Store):
            return "a Python bot that assigns its class MLPlay"
    raise TypeError(NO_CLASS)
