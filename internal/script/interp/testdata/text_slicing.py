def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


bounds = (None, 0, 2, -2, 9, -9)
for s in ("abcde", "aé漢😀z", ""):
    for step in (None, 2, -1, -3):
        print([s[a:b:step] for a in bounds for b in bounds])
attempt(lambda: "a"[::0])
attempt(lambda: "a"["b":])
