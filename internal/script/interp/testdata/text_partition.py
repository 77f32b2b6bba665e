def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("key=value=x", "none", "=", "é=ż"):
    print(s.partition("="), s.rpartition("="))
attempt(lambda: "a".partition(""))
attempt(lambda: "a".partition(None))
