def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def where(p):
    match p:
        case Point(0, 0):
            return "origin"
        case Point(x, y=0) | Point(0, x):
            return "axis", x
        case Point(z=1):
            return "never"
        case Point(x=Point() as inner):
            return "nested", inner.x
        case list([Point(x, _), *_]):
            return "list", x
        case Point(1, 2, 3):
            return "too many"


for p in (Point(0, 0), Point(3, 0), Point(0, 4), Point(Point(7, 7), 1), [Point(8, 9)], 5, Point(1, 1)):
    attempt(lambda: where(p))
