# Bot lesson 1: a bot for Shooter, made of rules.
# On every tick the game calls update, and does what it returns.

from __future__ import annotations

from typing import Any

LOOK_AHEAD = 20  # ticks
MARGIN = 8  # pixels of room to keep around the fighter
TOP, BOTTOM = 30, 200


class MLPlay:
    def __init__(self, ai_name: str, **kwargs: Any) -> None:
        self.hp = 5
        self.rule = ""

    def update(self, scene_info: dict[str, Any], keyboard: list[int]) -> Any:
        if scene_info["status"] != "GAME_ALIVE":
            return "RESET"
        me = scene_info["player"]
        if me["hp"] < self.hp:
            print("Hit while following the rule:", self.rule)
        self.hp = me["hp"]

        threat = first_threat(me, scene_info["enemy_bullets"] + scene_info["enemies"])
        target = nearest_ahead(me, scene_info["enemies"])

        # IF something is about to hit the fighter THEN get out of its way
        if threat:
            self.rule = "dodge"
            move = dodge(me, threat)
            drawing = [line(me, threat, "#FF4040")]
        # ELSE IF there is an enemy ahead THEN line up with it
        elif target:
            self.rule = "aim"
            move = towards(me, target["y"])
            drawing = [line(me, target, "#40FF80")]
        # ELSE wait in the middle
        else:
            self.rule = "wait"
            move = towards(me, (TOP + BOTTOM) / 2)
            drawing = []
        return {"actions": [move, "fire"], "draw": drawing}


def first_threat(me: Any, things: list[Any]) -> Any:
    """Returns the thing that would hit the fighter first if both went on as they are, or None."""
    near = [thing for thing in things if abs(thing["x"] - me["x"]) < 120]
    for ticks in range(0, LOOK_AHEAD, 2):
        for thing in near:
            gap_x = abs(thing["x"] + thing["vx"] * ticks - me["x"]) - thing.get("width", 4) / 2
            gap_y = abs(thing["y"] + thing["vy"] * ticks - me["y"]) - thing.get("height", 4) / 2
            if gap_x < MARGIN and gap_y < MARGIN:
                return thing
    return None


def nearest_ahead(me: Any, enemies: list[Any]) -> Any:
    ahead = [enemy for enemy in enemies if enemy["x"] > me["x"] + 20]
    return min(ahead, key=lambda enemy: enemy["x"], default=None)


def dodge(me: Any, threat: Any) -> str:
    if me["y"] < TOP:
        return "down"
    if me["y"] > BOTTOM:
        return "up"
    return "up" if threat["y"] > me["y"] else "down"


def towards(me: Any, y: float) -> str:
    if y < me["y"] - 2:
        return "up"
    if y > me["y"] + 2:
        return "down"
    return "NONE"  # no action


def line(start: Any, end: Any, color: str) -> dict[str, Any]:
    return {"type": "line", "x1": start["x"], "y1": start["y"], "x2": end["x"], "y2": end["y"], "width": 1, "color": color}
