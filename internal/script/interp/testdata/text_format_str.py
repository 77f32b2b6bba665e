def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print([format("héllo", spec) for spec in ("", "8", ">8", "^8", "*<8", "★^9", ".2", "6.3s", "08", ".0")])
for spec in ("d", "+", " ", "#", "=5", ",", "z", "5.", "ss", "é"):
    attempt(lambda: format("a", spec))
attempt(lambda: format("a", 5))
