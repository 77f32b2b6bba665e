import copy
from enum import Enum

class Direction(Enum):
    UP = (0, -1)
    DOWN = (0, 1)

    def __init__(self, dx, dy):
        self.dx, self.dy = dx, dy

    @property
    def opposite(self):
        return Direction((-self.dx, -self.dy))

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).upper())

    def __str__(self):
        return self.name.lower()


class Coin(Enum):
    def __new__(cls, cents, label):
        member = object.__new__(cls)
        member._value_, member.label = cents, label
        return member

    DIME = 10, "dime"


class Column(Enum):
    name = [1]
    value = [2]


print(Direction.UP.opposite, f"{Direction.UP}", repr(Direction("down")), Direction(0, 1), Direction.UP.dy, Direction.UP.value)
print(Coin(10).label, list(Coin), Column.name, Column.name.name, Column.value.value, Column([2]))
print(copy.deepcopy([Coin.DIME])[0] is Coin.DIME)
