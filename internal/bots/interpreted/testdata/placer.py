import copy
import math
import random


class MLPlay:
    def update(self, scene_info):
        if scene_info["frame"] < 3 or scene_info["status"] != "GAME_ALIVE":
            print(list(scene_info), "placements" in scene_info, type(copy.deepcopy(scene_info)), scene_info.get("nothing"))
            print(dict(scene_info), scene_info.get("placements")[:2], list(scene_info))
        if scene_info["status"] != "GAME_ALIVE":
            return "ignored"
        if random.random() < 0.1:
            return ["rotate_cw", "left", "left"]
        placements = scene_info["placements"]
        random.shuffle(placements)
        best = min(placements, key=lambda p: math.fsum(y**1.5 for x, y in p["cells"]))
        return random.choice([best, {"placement": {"cells": best["cells"], "hold": best["hold"]}}])
