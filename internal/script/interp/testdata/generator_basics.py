def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def countdown(n):
    print("start")
    while n:
        yield n
        n -= 1
    print("end")
    return "done"


g = countdown(2)
print(type(g).__name__, iter(g) is g, next(g), next(g))
try:
    next(g)
except StopIteration as stop:
    print(stop.value, stop.args)
attempt(lambda: next(g))
attempt(lambda: list(g))
attempt(lambda: list(countdown(3)))
attempt(lambda: g[0])
