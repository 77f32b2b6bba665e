def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def risky(n):
    try:
        if n == 0:
            raise ValueError("bottom")
        return sorted([1, 2], key=lambda _: risky(n - 1))
    finally:
        print("leaving", n)


attempt(lambda: risky(3))
results = []
for text in ("1", "x", "2"):
    try:
        results += [int(text) for _ in range(2)]
    except ValueError:
        continue
    results.append("ok")
print(results)
