from __future__ import annotations

from typing import Any


class MLPlay:
    """Keeps its basket under the apple."""

    def update(self, scene_info: dict[str, Any], keyboard: list[int]) -> str | None:
        gap = scene_info["apple"][0] - scene_info["basket"]
        return None if abs(gap) < 5 else "RIGHT" if gap > 0 else "LEFT"

    def reset(self) -> None:
        pass
