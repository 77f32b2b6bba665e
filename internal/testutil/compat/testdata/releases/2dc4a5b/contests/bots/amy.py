class MLPlay:
    def update(self, scene_info, keyboard):
        return min(scene_info["placements"], key=lambda placement: sum(y for x, y in placement["cells"]))
