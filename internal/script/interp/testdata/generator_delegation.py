def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def inner():
    try:
        got = yield "inner"
    except KeyError:
        got = yield "caught"
    return got * 2


def outer():
    result = yield from inner()
    print("result", result, (yield from [1]))
    yield from inner()


g = outer()
attempt(lambda: next(g))
attempt(lambda: g.throw(KeyError()))
attempt(lambda: g.send(21))
attempt(lambda: next(g))
attempt(lambda: g.throw(ValueError("up")))
attempt(lambda: next(g))
