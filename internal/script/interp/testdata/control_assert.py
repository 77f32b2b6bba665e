def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def check(x):
    assert x > 0, f"{x} is not positive"
    assert x < 10
    assert True, print("not evaluated")


attempt(lambda: check(1))
attempt(lambda: check(-1))
attempt(lambda: check(10))
attempt(lambda: __debug__)
attempt(lambda: __name__)
