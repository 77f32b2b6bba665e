def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("aaa", "aéa", ""):
    print([s.replace(old, new, count) for old in ("a", "aa", "", "é") for new in ("", "ż", "xy") for count in (-1, 0, 2)])
attempt(lambda: "a".replace(1, "b"))
attempt(lambda: "a".replace("a", None))
