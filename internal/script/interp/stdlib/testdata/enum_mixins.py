import json
from enum import Enum, IntEnum, StrEnum, auto


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


class Level(IntEnum):
    LOW = 0
    HIGH = auto()


class Tint(StrEnum):
    RED = auto()
    BLUE = "navy"


class Old(str, Enum):
    A = "a"


class Speed(float, Enum):
    SLOW = 1


print(Level.HIGH, repr(Level.HIGH), f"{Level.HIGH:03}", "%d %s" % (Level.HIGH, Level.LOW), Level.HIGH + 1, "ab"[Level.HIGH], bool(Level.LOW))
print(Level.LOW < Level.HIGH, Level.HIGH == 1, {1: "x"}[Level.HIGH], sorted(Level, reverse=True), list(range(Level.HIGH)), type(Level.LOW.value))
print(Tint.RED, repr(Tint.BLUE), Tint("red") is Tint.RED, Tint.RED == "red", Tint.RED.upper(), f"{Tint.BLUE:>6}", {"red": 1}[Tint.RED])
print(Old.A, repr(Old.A), f"{Old.A}", Old.A + "b", Speed.SLOW, Speed.SLOW.value, Speed.SLOW * 2)
print(json.dumps({Tint.RED: Level.HIGH, Level.LOW: Speed.SLOW}))
show(lambda: StrEnum("Bad", {"A": 1}), lambda: IntEnum("Bad", {"A": "x"}))
