class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))

    @property
    def x(self):
        return self[0]

    def __add__(self, other):
        return Point(self[0] + other[0], self[1] + other[1])


p = Point(1, 2) + (3, 4)
x, y = p
print(p, p.x, x, y, type(p).__name__, (0,) + p, p * 2, {p: "here"}[4, 6], p == (4, 6), type(tuple(p)), type(p[:]), "%d,%d" % p)
