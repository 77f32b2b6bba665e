def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


class Index:
    def __index__(self):
        return 3


class Whole:
    def __int__(self):
        return 4


class Wrong:
    def __int__(self):
        return "4"

    def __float__(self):
        return 4


print(int(Index()), float(Index()), hex(Index()), "abcd"[Index()], "a" * Index(), int(Whole()), "%d %x" % (Whole(), Index()), bytes(Index()))
attempt(lambda: int(Wrong()))
attempt(lambda: float(Wrong()))
attempt(lambda: float(Whole()))
attempt(lambda: "%x" % Whole())
