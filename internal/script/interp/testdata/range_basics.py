def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for r in (range(5), range(2, 9, 3), range(5, 0, -2), range(3, 3), range(0, -5), range(True)):
    print(r, list(r), len(r), bool(r), list(reversed(r)), r.start, r.stop, r.step, [n for n in range(-2, 10) if n in r])
r = range(0, 100, 5)
attempt(lambda: r[3])
attempt(lambda: r[-1])
attempt(lambda: r[20])
attempt(lambda: r[10**30])
attempt(lambda: r["a"])
attempt(lambda: r.index(15))
attempt(lambda: r.index(16))
attempt(lambda: r.index("a"))
attempt(lambda: r.count(10))
attempt(lambda: 5.0 in r)
attempt(lambda: 5.5 in r)
attempt(lambda: "5" in r)
attempt(lambda: range(1.5))
attempt(lambda: range(1, 2, 0))
attempt(lambda: range("3"))
attempt(lambda: r + r)
attempt(lambda: r < r)
try:
    r[0] = 1
except Exception as error:
    print(type(error).__name__, error)
