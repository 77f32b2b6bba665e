import random
from random import Random

import pygame
from pygame.locals import *

EARLY = Random()

if __name__ == "__main__":
    raise SystemExit("a bot is not the main module")


class MLPlay:
    def __init__(self, name, level=3, *, side, **kwargs):
        print(__name__, name, level, side, sorted(kwargs.items()), pygame.K_LEFT, K_a, pygame.locals.K_SPACE)
        self.own = random.Random()
        self.drift = 0.0

    def update(self, scene_info, keyboard):
        if scene_info["frame"] % 97 == 0 or scene_info["status"] != "GAME_ALIVE":
            print(type(scene_info).__name__, str(scene_info).replace("}, {", "},\n{"), keyboard)  # a long line would be cut
        if scene_info["frame"] == 50:
            random.seed()
            return "RESET"
        self.drift = self.drift * 0.9 + random.gauss(0, 1) + EARLY.uniform(-0.5, 0.5)
        if scene_info["frame"] % 7 == 0:
            return self.own.choice([None, "NONE", ("up", None), {"left", "down"}, []])
        if pygame.K_UP in keyboard:
            return "up"
        return {"actions": ["left" if self.drift < 0 else "right"], "draw": [{"type": "blob"}]}

    def reset(self):
        print("reset", self.drift)
