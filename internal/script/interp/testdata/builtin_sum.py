def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(sum([]), sum(range(101)), sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([1, 0.1, 2, 0.2]), sum([True, True]), sum([1], start=0.5))
print(sum([2**63 - 1, 1, -5]), sum([2**64, 0.1, 0.2]), sum([[1], [2]], []), sum([(1,)], ()), sum([-0.0], -0.0), sum([float("inf"), 1.0]), sum([1e308, 1e308, -1e308]))


class Coins:
    def __radd__(self, other):
        return other + 10


print(sum([Coins(), 0.1, 0.2, Coins(), 0.3]))
attempt(lambda: sum(["a"]))
attempt(lambda: sum(["a"], ""))
attempt(lambda: sum([b"a"], b""))
attempt(lambda: sum(5))
attempt(lambda: sum([None]))
