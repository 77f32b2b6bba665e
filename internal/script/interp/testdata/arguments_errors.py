def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def none(): pass
def two(a, b): pass
def some(a, b=1, *, c): pass
def only(a, /): pass
def three(a, b, c): pass


attempt(lambda: none(1))
attempt(lambda: none(x=1))
attempt(lambda: two())
attempt(lambda: two(1))
attempt(lambda: two(1, 2, 3))
attempt(lambda: two(1, a=1))
attempt(lambda: two(1, 2, c=3))
attempt(lambda: three())
attempt(lambda: some(1))
attempt(lambda: some(1, 2, 3))
attempt(lambda: some(1, 2, 3, c=1))
attempt(lambda: only(a=1))
attempt(lambda: two(*1))
attempt(lambda: two(**[]))
attempt(lambda: two(**{1: 2}))
attempt(lambda: two(a=1, **{"a": 2}))
attempt(lambda: (5)())
attempt(lambda: None())
attempt(lambda: "a"())
