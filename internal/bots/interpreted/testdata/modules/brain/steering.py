import math


def steer(player, coin, gains):
    dx, dy = coin["x"] - player["x"], coin["y"] - player["y"]
    angle = math.atan2(dy * gains["y"], dx * gains["x"])
    wishes = {"right": math.cos(angle), "left": -math.cos(angle), "down": math.sin(angle), "up": -math.sin(angle)}
    return [action for action, wish in wishes.items() if wish > 0.3]
