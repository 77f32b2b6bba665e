class Shape:
    count = 0

    def __init__(self, name, *, sides=0):
        self.name, self.__sides = name, sides
        Shape.count += 1

    @property
    def sides(self):
        return self.__sides

    def __repr__(self):
        return f"{type(self).__name__}({self.name!r}, {self.sides:>3})"


class Square(Shape):
    def __init__(self):
        super().__init__("square", sides=4)


def numbers(n):
    try:
        for i in range(n):
            sent = yield i
            if sent:
                yield from [sent] * 2
    finally:
        print("closed")


def counter():
    total = 0

    def add(step=1):
        nonlocal total
        total += step
        return total

    return add


def describe(value):
    match value:
        case [first, *rest] if rest:
            return first, rest
        case {"x": x, **others}:
            return x, others
        case Shape(name="square") | 0:
            return "simple"
        case str(text):
            return text
    return None


def leave():
    for i in range(3):
        try:
            try:
                if i == 1:
                    continue
                if i == 2:
                    return i
            finally:
                print("inner", i)
        finally:
            print("outer", i)


print([Square(), Shape("blob")], Shape.count, vars(Square()))
waiting = numbers(3)
print(next(waiting), waiting.send("a"), next(waiting), next(waiting))
print(list(numbers(2)), sum(x * x for x in range(5) if x % 2))
add = counter()
print(add(), add(5), leave(), 1 < add() < 9, [f() for f in [lambda i=i: i for i in range(3)]])
print([describe(v) for v in ([1, 2, 3], {"x": 1, "y": 2}, Square(), "s", 2.5)])
try:
    try:
        add(1, 2)
    except TypeError as error:
        raise ValueError("bad") from error
except ValueError as error:
    print(repr(error), error.__cause__)
a, *b = {k: v for k, v in zip("abc", range(3))}
print(a, b, -7 // 2, -7 % 2, 7 / 2, 2**70, 1 if a else 2, a and b or None)
waiting.close()
