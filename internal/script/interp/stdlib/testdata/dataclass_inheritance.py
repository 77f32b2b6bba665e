from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import ClassVar

@dataclass
class Thing:
    count: ClassVar[int] = 0
    name: str
    health: int = 10


@dataclass
class Boss(Thing):
    health: int = 100
    level: InitVar[int] = 1
    power: int = field(init=False)
    shield: int = field(init=False, default=5)
    _: KW_ONLY
    angry: bool = False

    def __post_init__(self, level):
        Thing.count += 1
        self.power = level * self.health


@dataclass
class Custom:
    x: int

    def __repr__(self):
        return "custom"


print(Boss("a"), Boss("b", 5, 3, angry=True), Thing.count, Thing("a", 100) == Boss("a"), Custom(1), vars(Boss("c")))
