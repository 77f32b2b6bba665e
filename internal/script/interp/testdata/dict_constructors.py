def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(dict(), dict(a=1), dict({"a": 1}, b=2), dict([("a", 1), ["b", 2], "cd"]), dict(zip("ab", range(2))), dict(iterable=1, self=2))
print(dict.fromkeys("ab"), dict.fromkeys([1, 2, 1], 0), {}.fromkeys(range(2), []), {**{"a": 1}, "b": 2, **{"a": 3}})


class Settings:
    def keys(self):
        return ["volume"]

    def __getitem__(self, key):
        return len(key)


print(dict(Settings()), {**Settings()})
attempt(lambda: dict([1]))
attempt(lambda: dict([(1, 2), (1, 2, 3)]))
attempt(lambda: dict(5))
attempt(lambda: dict(["abc"]))
attempt(lambda: dict([([], 1)]))
attempt(lambda: {**[1]})
