from collections import Counter


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


c = Counter("mississippi")
print(c, c["z"], c.most_common(2), c.most_common(), c.total(), "".join(c.elements()), Counter(), Counter(a=1), Counter({"x": "y"}))
c.update("zip")
c.subtract({"s": 9})
del c["nothing"]
print(c, +c, -c, list(c))
a, b = Counter(x=3, y=1), Counter(x=1, y=2, z=0)
print(a + b, a - b, a | b, a & b, a <= b, a & b < a, b == Counter(x=1, y=2), a != b, a == {"x": 3, "y": 1}, a.copy())
a -= b
a += {"k": 1}
print(a)
show(lambda: a + {}, lambda: Counter(5), lambda: Counter.fromkeys("a"), lambda: hash(a))
