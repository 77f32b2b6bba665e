def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def average():
    total = count = 0
    while (value := (yield total / count if count else None)) is not None:
        total += value
        count += 1
    return count


g = average()
attempt(lambda: g.send(1))
attempt(lambda: next(g))
attempt(lambda: g.send(4))
attempt(lambda: g.send(8))
attempt(lambda: next(g))
attempt(lambda: g.send(1))
def echo():
    print([(yield 1), (yield 2)], (yield))


g = echo()
attempt(lambda: next(g))
attempt(lambda: g.send("a"))
attempt(lambda: g.send("b"))
attempt(lambda: g.send("c"))
