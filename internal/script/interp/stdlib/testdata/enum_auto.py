from enum import Enum, auto, unique


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


@unique
class Suit(Enum):
    CLUBS = auto()
    HEARTS = 10
    SPADES = auto()


class Named(Enum):
    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        return f"{name}{count}"

    A = auto()
    B = auto()


def repeated():
    class Twice(Enum):
        A = 1
        A = 2


def extended():
    class More(Suit):
        DIAMONDS = 4


print(list(Suit), list(Named))
show(repeated, extended, lambda: unique(Enum("Same", [("A", 1), ("B", 1)])))
print(list(Enum("Animal", "ANT, BEE CAT")), list(Enum("Size", ["S", "M"], start=5)), list(Enum("Key", {"UP": "w"})), Enum("E", "A").__module__)
