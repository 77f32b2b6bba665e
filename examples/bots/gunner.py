"""A Shooter bot as a program: playfield play shooter --bot "exec:python examples/bots/gunner.py"."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    answer: object = None
    if message["type"] == "start":
        answer = {"type": "ready", "protocol": 1}
    elif message["type"] == "tick":
        me, enemies = message["observation"]["player"], message["observation"]["enemies"]
        # Line up with the nearest enemy ahead, and keep firing.
        ahead = [enemy for enemy in enemies if enemy["x"] > me["x"]]
        gap = min(ahead, key=lambda enemy: enemy["x"])["y"] - me["y"] if ahead else 0
        answer = ["fire", "down"] if gap > 2 else ["fire", "up"] if gap < -2 else "fire"
    print(json.dumps(answer), flush=True)
