def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def worker():
    try:
        while True:
            try:
                yield "working"
            except ValueError as error:
                yield f"handled {error}"
    finally:
        print("cleaning up")


g = worker()
attempt(lambda: next(g))
attempt(lambda: g.throw(ValueError("x")))
attempt(lambda: next(g))
attempt(lambda: g.throw(KeyError))
attempt(lambda: next(g))
g = worker()
attempt(lambda: next(g))
attempt(lambda: g.close())
attempt(lambda: g.close())
attempt(lambda: worker().close())
attempt(lambda: worker().throw(ValueError("early")))
def stubborn():
    try:
        yield
    except GeneratorExit:
        yield


g = stubborn()
attempt(lambda: next(g))
attempt(lambda: g.close())
attempt(lambda: next(g))
