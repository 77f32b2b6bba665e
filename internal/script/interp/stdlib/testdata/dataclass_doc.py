from dataclasses import InitVar, dataclass, field


@dataclass
class Point:
    x: int
    name: str = "a"


@dataclass
class Path:
    start: Point
    seed: InitVar[int]
    rest: list[int] = field(default_factory=list)
    later: "Path | None" = field(default=None, kw_only=True)
    length: float = field(default=0, init=False)


@dataclass
class Described:
    """Its own words."""


for cls in Point, Path, Described:
    print(cls.__doc__)
