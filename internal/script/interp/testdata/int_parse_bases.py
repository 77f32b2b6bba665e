def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for text in ("0", "00", "01", "0_0", "10", "0b11", "0B_1", "0o17", "0xfF", "-0x_f", "0x", "0x__1", "zz", "0b1"):
    for base in (0, 2, 8, 16, 36):
        attempt(lambda: int(text, base))
attempt(lambda: int("1", 1))
attempt(lambda: int("1", 37))
attempt(lambda: int(1, 10))
attempt(lambda: int(base=2))
attempt(lambda: int("ff" * 20, base=16))
