def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(str(), str(1), str(-(2**63)), str(1.5), str(None), str([1, "a"]), str(b"a"), str(b"\xc3\xa9", "utf-8"), str(object=3), str(b"a", errors="ignore"))
attempt(lambda: str("a", "utf-8"))
attempt(lambda: str(1, "utf-8"))
