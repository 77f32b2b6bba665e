def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


class Money:
    def __abs__(self):
        return "abs"

    def __round__(self, places="none"):
        return places

    def __divmod__(self, other):
        return "divmod"

    def __rdivmod__(self, other):
        return "rdivmod"

    def __pow__(self, exponent, modulus=None):
        return exponent, modulus


m = Money()
print(abs(m), round(m), round(m, 2), round(m, None), divmod(m, 1), divmod(1.5, m), pow(m, 2), pow(m, 2, 3))
attempt(lambda: abs("a"))
attempt(lambda: divmod("a", 1))
attempt(lambda: divmod(1, None))
