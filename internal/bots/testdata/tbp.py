"""A small bot of the Tetris Bot Protocol, which drops each piece where it leaves the fewest holes."""

import json
import sys

NORTH = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
    "J": [(-1, 1), (-1, 0), (0, 0), (1, 0)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
}
WAYS = ["north", "east", "south", "west"]


def cells(at):
    turned = NORTH[at["type"]]
    for _ in range(WAYS.index(at["orientation"])):
        turned = [(y, -x) for x, y in turned]
    return [(at["x"] + x, at["y"] + y) for x, y in turned]


def fits(at):
    return all(0 <= x < 10 and 0 <= y < 40 and not board[y][x] for x, y in cells(at))


def cost(at):
    own = cells(at)
    return sum(y + 9 * (y > 0 and not board[y - 1][x] and (x, y - 1) not in own) for x, y in own)


def drops(piece):
    for way in WAYS:
        for x in range(10):
            at = {"type": piece, "orientation": way, "x": x, "y": 30}
            if fits(at):
                while fits({**at, "y": at["y"] - 1}):
                    at["y"] -= 1
                yield at


def send(**message):
    print(json.dumps(message), flush=True)


send(type="info", name="test", version="1", author="Playfield", features=[])
for line in sys.stdin:
    message = json.loads(line)
    kind = message["type"]
    if kind in ("start", "quit"):
        print(kind, file=sys.stderr)
    if kind == "rules":
        send(type="unknown")
        send(type="ready")
    elif kind == "start":
        board, queue, hold = message["board"], message["queue"], message["hold"]
    elif kind == "new_piece":
        queue.append(message["piece"])
    elif kind == "suggest":
        best = sorted([*drops(queue[0]), *drops(hold or queue[1])], key=cost)
        floating = {"type": queue[0], "orientation": "north", "x": 4, "y": 35}
        send(type="suggestion", moves=[{"location": at, "spin": "none"} for at in [floating, *best]])
    elif kind == "play":
        at, first = message["move"]["location"], queue.pop(0)
        if at["type"] != first:
            assert at["type"] == (hold or queue.pop(0))
            hold = first
        for x, y in cells(at):
            board[y][x] = at["type"]
        board = [row for row in board if not all(row)]
        board += [[None] * 10 for _ in range(40 - len(board))]
