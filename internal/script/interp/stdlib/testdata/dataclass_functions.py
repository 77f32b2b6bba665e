from __future__ import annotations
from dataclasses import MISSING, asdict, astuple, dataclass, fields, is_dataclass, replace
from typing import ClassVar


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


@dataclass
class Point:
    x: int
    y: int = 0
    origin: ClassVar[Point]


@dataclass
class Path:
    points: list[Point]
    marks: dict[str, Point]


path = Path([Point(1), Point(2, 3)], {"end": Point(9)})
print(asdict(path), astuple(path), replace(Point(1, 2), y=5), is_dataclass(Point), is_dataclass(path), is_dataclass(3))
print([(f.name, f.type, f.default is MISSING) for f in fields(Point)])
show(lambda: asdict(Point), lambda: fields(3), lambda: replace(Point(1), z=1))
