from enum import Flag, IntFlag, auto


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


class Side(Flag):
    NONE = 0
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()
    BOTH = LEFT | RIGHT


class Mode(IntFlag):
    R = 4
    W = 2
    X = 1


for cls in Side, Mode:
    print(cls, list(cls))
    for n in range(-3, 10):
        show(lambda: (cls(n), str(cls(n)), f"{cls(n)}", cls(n).name, list(cls(n)), len(cls(n)), bool(cls(n))))
walls = Side.LEFT | Side.TOP
print(Side.LEFT in walls, Side.BOTH in walls, ~walls, walls & Side.BOTH, walls ^ Side.BOTH, walls is Side(5), ~Side.NONE)
print(repr(Mode.R | 2), repr(1 | Mode.W), repr(~Mode.R), Mode.R + 1, Mode.R == 4, repr(Mode.R & Mode.W))
show(lambda: Side.LEFT | 1, lambda: 1 in walls, lambda: Side("x"))
