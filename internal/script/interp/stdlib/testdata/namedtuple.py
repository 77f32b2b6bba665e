from collections import namedtuple


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


Point = namedtuple("Point", "x, y z", defaults=[0])
p = Point(1, y=2)
x, y, z = p
print(p, p.x, p[1], p == (1, 2, 0), p._asdict(), p._replace(z=5), Point._make("abc"), Point._fields, Point._field_defaults, Point, p + (1,))
print({p: 1}[(1, 2, 0)], "%s %s %s" % p, Point.__doc__, namedtuple("R", ["a", "def", "a"], rename=True)._fields, isinstance(p, tuple))


class Vector(namedtuple("Vector", "x y")):
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)


match Vector(1, 2) + p:
    case Vector(a, b) as v:
        print(a, b, v)
show(Point, lambda: Point(1, 2, 3, 4), lambda: Vector(1, 2, 3), lambda: Point(1, 2, w=1), lambda: p._replace(w=1), lambda: Point._make([1]))
show(lambda: setattr(p, "x", 1), lambda: setattr(p, "w", 1), lambda: p.w)
for names in "a a", "_a", "if", "1x":
    show(lambda: namedtuple("T", names))
