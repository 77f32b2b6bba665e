import json
import os

from brain.steering import steer

from .counter import Counter

with open(os.path.join(os.path.dirname(__file__), "gains.json")) as file:
    GAINS = json.load(file)


class MLPlay(Counter):
    def update(self, scene_info, keyboard=None):
        self.count += 1
        if self.count % 100 == 0:
            print(self.name, scene_info)
        return steer(scene_info["player"], scene_info["coin"], GAINS)
