class Die:
    def __index__(self):
        return 2

    def __float__(self):
        return 2.5

    def __bool__(self):
        return False

    def __round__(self, digits=None):
        return "round", digits

    def __call__(self, times=1):
        return [4] * times

    def __format__(self, spec):
        return "die:" + spec

    def __repr__(self):
        return "Die()"


d = Die()
print("abc"[d], [1, 2, 3][:d], range(d), "x" * d, int(d), float(d), hex(d), d or "false", round(d, 1), d(times=2), f"{d:>3} {d!r} {d!s}", [d])
