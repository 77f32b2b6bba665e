def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


data = [1, 2, 3]
factor = 2
scaled = (x * factor for x in data)
data.append(4)
data, factor = [], 10
print(next(scaled), 30 in scaled, list(scaled), list(scaled), sum(x for x in range(4) for _ in range(x)))
attempt(lambda: (x for x in 5))
lazy = (y for x in [1] for y in 5)
attempt(lambda: list(lazy))
attempt(lambda: list(lazy))
