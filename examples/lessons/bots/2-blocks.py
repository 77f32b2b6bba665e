# Bot lesson 2: a bot for Blocks that weighs every placement.
# For each piece the game calls update, and puts the piece where it says.

from __future__ import annotations

from typing import Any

# What each feature of a board is worth. A bad feature has a weight below zero.
WEIGHTS = {"lines": 2, "height": -1, "holes": -8, "bumps": -1}
COLUMNS, ROWS = 10, 20


class MLPlay:
    def __init__(self, ai_name: str, **kwargs: Any) -> None:
        self.features: dict[str, int] = {}  # of the last choice

    def update(self, scene_info: dict[str, Any], keyboard: list[int]) -> Any:
        if scene_info["status"] != "GAME_ALIVE":
            return "RESET"
        columns = read_columns(scene_info["board"])
        holes_before = count_holes(columns)

        # FOR each placement: imagine it, and keep it IF it is the best so far
        best = None
        best_value = float("-inf")
        for placement in scene_info["placements"]:
            features = measure(columns, placement)
            value = sum(WEIGHTS[name] * features[name] for name in WEIGHTS)
            if value > best_value:
                best, best_value = placement, value
                self.features = features

        if self.features["holes"] > holes_before:
            print("Piece", scene_info["pieces"] + 1, "makes a hole:", self.features)
        return {"placement": best, "draw": mark(best)}


def read_columns(board: list[str]) -> list[list[int]]:
    """Returns the y of the filled cells in each column. The board's rows come top first, and y counts up from the floor."""
    return [[y for y in range(ROWS) if board[ROWS - 1 - y][x] != "."] for x in range(COLUMNS)]


def measure(columns: list[list[int]], placement: Any) -> dict[str, int]:
    """Returns the features of the board with the piece in place, before any line clears."""
    after = [list(column) for column in columns]
    for x, y in placement["cells"]:
        after[x].append(y)
    heights = [height(column) for column in after]
    return {
        "lines": placement["lines"],
        "height": max(y for x, y in placement["cells"]),
        "holes": count_holes(after),
        "bumps": sum(abs(heights[x] - heights[x + 1]) for x in range(COLUMNS - 1)),
    }


def height(column: list[int]) -> int:
    return max(column, default=-1) + 1


def count_holes(columns: list[list[int]]) -> int:
    """A hole is an empty cell with a filled cell somewhere above it."""
    return sum(height(column) - len(column) for column in columns)


def mark(placement: Any) -> list[dict[str, Any]]:
    """Returns a dot for each cell of a placement. Cell x, y is 32 pixels wide, at 480 + 32x, 672 - 32y."""
    return [
        {"type": "rect", "x": 492 + 32 * x, "y": 684 - 32 * y, "width": 8, "height": 8, "color": "#FFFFFF"}
        for x, y in placement["cells"]
    ]
