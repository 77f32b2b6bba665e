def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


table = str.maketrans("abé", "xyż", "!")
print(table, "abcé!".translate(table), "abc".translate({97: "AA", 98: None}), str.maketrans({"a": 1, 98: "c"}), "\0\1z".translate(["p", "q"]))
attempt(lambda: str.maketrans("ab", "c"))
attempt(lambda: str.maketrans("ab"))
attempt(lambda: str.maketrans({"ab": 1}))
attempt(lambda: "a".translate({97: 1.5}))
attempt(lambda: "a".translate({97: -1}))
