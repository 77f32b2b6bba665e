def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(len(str(10**4299)), len(str(-(10**4299))), int("1" * 4300) % 97, len(hex(10**5000)), int("1" * 5000, 2) % 97)
attempt(lambda: str(10**4300))
attempt(lambda: int("1" * 4301))
attempt(lambda: f"{10**5000:d}")
attempt(lambda: "%d" % 10**5000)
