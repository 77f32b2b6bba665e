"""A Shooter bot that draws a line to its target: playfield play shooter --bot examples/bots/aimer.py."""

from __future__ import annotations

from typing import Any


class MLPlay:
    def __init__(self, ai_name: str, **kwargs: Any) -> None:
        self.target = ""

    def update(self, scene_info: dict[str, Any], keyboard: list[int]) -> Any:
        me = scene_info["player"]
        ahead = [enemy for enemy in scene_info["enemies"] if enemy["x"] > me["x"]]
        if not ahead:
            return None
        enemy = min(ahead, key=lambda enemy: enemy["x"])
        if enemy["kind"] != self.target:
            self.target = enemy["kind"]
            print(f"frame {scene_info['frame']}: going for the {self.target}")

        actions = ["fire"]
        if abs(enemy["y"] - me["y"]) > 2:
            actions.append("down" if enemy["y"] > me["y"] else "up")
        sight = {"type": "line", "x1": me["x"], "y1": me["y"], "x2": enemy["x"], "y2": enemy["y"], "width": 1, "color": "#00FF88"}
        return {"actions": actions, "draw": [sight]}

    def reset(self) -> None:
        self.target = ""
