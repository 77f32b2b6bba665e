def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"Vector({self.x}, {self.y})"

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, k):
        return Vector(self.x * k, self.y * k)

    __rmul__ = __mul__

    def __matmul__(self, other):
        return self.x * other.x + self.y * other.y

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return (self @ self) ** 0.5


v = w = Vector(3, 4)
v += v
attempt(lambda: v)
attempt(lambda: w)
attempt(lambda: 2 * -w)
attempt(lambda: abs(w))
attempt(lambda: v + 1)
attempt(lambda: 1 + v)
attempt(lambda: v - v)
attempt(lambda: +v)
attempt(lambda: sum([v, w], Vector(0, 0)))
attempt(lambda: [1] * Vector(1, 2))
