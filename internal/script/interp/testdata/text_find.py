def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("banana", "bąnąną"):
    for sub in (s[1:3], "", "x", s):
        print([(s.find(sub, a, b), s.rfind(sub, a, b), s.count(sub, a, b)) for a in (None, 2, -2, 6, 7) for b in (None, 4, -1, 1)])
attempt(lambda: "abc".index("x"))
attempt(lambda: "abc".rindex("c", 0, 2))
attempt(lambda: "abc".find(1))
attempt(lambda: "abc".find("a", "b"))
