def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(int("42"), int(" -7\n"), int("+0"), int("007"), int("1_000"), int("٣٤"), int("\u2003 5"), int(b"12"), int("9" * 30))
for text in ("", " ", "1.5", "1__0", "_1", "1_", "- 1", "abc", "0x10", "²", "1\0", "\x1c1", "x" * 300):
    attempt(lambda: int(text))
