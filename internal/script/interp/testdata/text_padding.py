def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("a", "ab", "éż", ""):
    print([(s.center(width), s.ljust(width, "."), s.rjust(width, "★")) for width in (-1, 2, 3, 4, 5)])
print([s.zfill(4) for s in ("7", "-7", "+7", "", "-", "é", "12345")])
attempt(lambda: "a".center(3, "ab"))
attempt(lambda: "a".center(3, 1))
attempt(lambda: "a".ljust("3"))
