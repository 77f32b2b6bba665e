def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(pow(3, 200, 1000), pow(-3, 3, 7), pow(3, 3, -7), pow(3, -1, 7), pow(5, 0, 1), pow(2, -3, -1), pow(2, 2**127 - 2, 2**127 - 1))
print(pow(2, 3, None), pow(True, 5, 3), pow(7, 2, -49), pow(38, -2, 97))
attempt(lambda: pow(2, -1, 4))
attempt(lambda: pow(2, 1, 0))
attempt(lambda: pow(2.0, 1, 3))
attempt(lambda: pow(2, 1, "a"))
