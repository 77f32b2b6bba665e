def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Wrong:
    def __len__(self):
        return -1

    def __str__(self):
        return 1

    def __repr__(self):
        pass

    def __hash__(self):
        return "a"

    def __index__(self):
        return 1.5


class Truthy:
    def __bool__(self):
        return 1


w = Wrong()
w.__len__ = lambda: 3
attempt(lambda: len(w))
attempt(lambda: bool(w))
attempt(lambda: str(w))
attempt(lambda: repr([w]))
attempt(lambda: {w})
attempt(lambda: [1][w])
attempt(lambda: not Truthy())
