class MLPlay:
    def update(self, scene_info, keyboard):
        print("thinking")
        raise ValueError("no move")
