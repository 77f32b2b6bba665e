def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print("a" + "b", "" + "é", "ab" * 3, 2 * "é", "a" * 0, "a" * -1, "a" * True, "" * 10**18, len("é" * 5 + "ab"))
attempt(lambda: "a" + 1)
attempt(lambda: 1 + "a")
attempt(lambda: "a" * 1.5)
attempt(lambda: "a" * "b")
attempt(lambda: "a" - "b")
attempt(lambda: "a" * 10**30)
