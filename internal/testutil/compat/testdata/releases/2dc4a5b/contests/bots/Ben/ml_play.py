from pathlib import Path


class MLPlay:
    def update(self, scene_info, keyboard):
        return Path("move.txt").read_text().strip()
