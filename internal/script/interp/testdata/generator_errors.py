def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def leaks():
    yield next(iter([]))


def reenters():
    yield next(g)


def handling():
    try:
        raise KeyError("inside")
    except KeyError:
        yield 1
        raise


g = reenters()
attempt(lambda: list(leaks()))
attempt(lambda: next(g))
g = handling()
next(g)
try:
    raise
except Exception as error:
    print(type(error).__name__, error)
try:
    next(g)
except Exception as error:
    print(type(error).__name__, error)
