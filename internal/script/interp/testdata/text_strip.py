def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("  a b \n", "xxaxyx", "\u2003é\xa0", "", "ééaé"):
    print([(s.strip(chars), s.lstrip(chars), s.rstrip(chars)) for chars in (None, "xy", "é", "")])
attempt(lambda: "a".strip(1))
