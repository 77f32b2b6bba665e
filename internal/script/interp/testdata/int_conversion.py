def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(int(), int(3.9), int(-3.9), int(True), int(1e20), int(-(2.0**63)), int(2.0**63), int(10**30))
attempt(lambda: int(float("nan")))
attempt(lambda: int(float("inf")))
attempt(lambda: int(None))
attempt(lambda: int([1]))
