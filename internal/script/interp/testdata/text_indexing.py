def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("python", "żółć😀!"):
    print(len(s), s[0], s[-1], s[4], s[True], [s[i] for i in range(-6, 6)])
attempt(lambda: "abc"[3])
attempt(lambda: "é"[-2])
attempt(lambda: "abc"["0"])
attempt(lambda: "abc"[1.0])
attempt(lambda: "abc"[10**30])
