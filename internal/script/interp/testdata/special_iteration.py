def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration("empty")
        self.n -= 1
        return self.n


class Letters:
    def __getitem__(self, index):
        return "abc"[index]


class Broken:
    def __iter__(self):
        return [1]


a, b = Countdown(2)
attempt(lambda: (a, b))
attempt(lambda: sorted(Countdown(3)))
attempt(lambda: next(Countdown(0)))
attempt(lambda: next(Countdown(0), 1))
attempt(lambda: list(Letters()))
attempt(lambda: "b" in Letters())
attempt(lambda: dict(zip(Letters(), Countdown(9))))
attempt(lambda: list(Broken()))
