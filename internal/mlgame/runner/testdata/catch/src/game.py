"""A game in MLGame's form that needs nothing installed: move a basket under each falling apple."""

from __future__ import annotations

import importlib
import os
import random
import time
from typing import Any

WIDTH, FLOOR, STRIDE = 200, 200, 10
MOVES = {"LEFT": -STRIDE, "RIGHT": STRIDE}
APPLE = os.path.join(os.path.dirname(__file__), "..", "asset", "apple.png")


class Catch:
    def __init__(self, user_num: int, apples: int, wind: str, rounds: int, fault: str | None) -> None:
        self.names = [f"{i + 1}P" for i in range(user_num)]
        self.apples, self.wind, self.rounds, self.fault = apples, wind, rounds, fault
        self.reset()

    def reset(self) -> None:
        self.rounds -= 1
        self.frame, self.left = 0, self.apples
        self.baskets = dict.fromkeys(self.names, WIDTH // 2)
        self.caught = dict.fromkeys(self.names, 0)
        self.apple = (random.randrange(0, WIDTH, STRIDE), 0)

    def update(self, commands: dict[str, Any]) -> str | None:
        moves = {name: MOVES.get(commands[name], 0) for name in self.names}
        self.frame += 1
        if self.frame == 5:
            self.fail()
        for name, move in moves.items():
            self.baskets[name] = min(max(self.baskets[name] + move, 0), WIDTH - STRIDE)
        x, y = self.apple
        self.apple = (x + random.randint(-2, 2) * (self.wind == "GUSTY"), y + STRIDE)
        if self.apple[1] < FLOOR:
            return None
        for name in self.names:
            self.caught[name] += abs(self.baskets[name] - x) <= STRIDE
        self.left -= 1
        if self.left:
            self.apple = (random.randrange(0, WIDTH, STRIDE), 0)
            return None
        print("the last apple fell")
        return "RESET" if self.rounds else "QUIT"

    def fail(self) -> None:
        if self.fault == "raise":
            raise ValueError("a bad apple")
        if self.fault == "exit":
            os._exit(3)
        if self.fault == "hang":
            time.sleep(600)
        if self.fault == "import":
            importlib.import_module("orchard_physics")

    def status(self, name: str) -> str:
        if self.left:
            return "GAME_ALIVE"
        return "GAME_PASS" if self.caught[name] == self.apples else "GAME_OVER"

    def get_data_from_game_to_player(self) -> dict[str, Any]:
        shared = {"frame": self.frame, "apple": self.apple}
        return {name: {**shared, "status": self.status(name), "basket": self.baskets[name]} for name in self.names}

    def get_scene_init_data(self) -> dict[str, Any]:
        return {
            "scene": {"width": WIDTH, "height": FLOOR + 30, "color": "#203040", "bias_x": 0, "bias_y": 0},
            "assets": [{"type": "image", "image_id": "apple", "width": 8, "height": 8, "file_path": APPLE, "url": ""}],
        }

    def get_scene_progress_data(self) -> dict[str, Any]:
        x, y = self.apple
        wobble = random.uniform(-0.2, 0.2)  # so a host that skipped this would play another game
        objects = [{"type": "image", "image_id": "apple", "x": x, "y": y, "width": 12, "height": 12, "angle": wobble}]
        for i, (name, at) in enumerate(self.baskets.items()):
            box = {"x": at - 5, "y": FLOOR + 12 * i, "width": 20, "height": 8}
            objects.append({"type": "rect", "name": name, "color": "#E0B060", **box})
        return {"frame": self.frame, "object_list": objects}

    def get_game_result(self) -> dict[str, Any]:
        ranked = sorted(self.names, key=lambda name: -self.caught[name])
        rank = {name: 1 + sum(other > self.caught[name] for other in self.caught.values()) for name in ranked}
        return {
            "frame_used": self.frame,
            "state": "FINISH" if self.caught[ranked[0]] == self.apples else "FAIL",
            "attachment": [{"player": name, "rank": rank[name], "score": self.caught[name]} for name in ranked],
        }
