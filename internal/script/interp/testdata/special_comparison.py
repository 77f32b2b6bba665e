def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Version:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n if isinstance(other, Version) else NotImplemented

    def __lt__(self, other):
        return "less" if self.n < other.n else ""


class Plain:
    pass


a, b = Version(1), Version(2)
attempt(lambda: a == Version(1))
attempt(lambda: a != b)
attempt(lambda: a == 1)
attempt(lambda: a != 1)
attempt(lambda: a < b)
attempt(lambda: b > a)
attempt(lambda: a <= b)
attempt(lambda: [a] < [b])
attempt(lambda: [b, a].index(Version(1)))
attempt(lambda: Version.__hash__)
attempt(lambda: Plain() == Plain())
attempt(lambda: Plain() < Plain())
