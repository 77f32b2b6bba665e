def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


middle = slice(1, -1)
print(middle, slice(3), slice("a", None, 2.5), "hello"[middle], middle.start, middle.stop, middle.step, middle == slice(1, -1, None), middle < slice(2, 0))
for s in (middle, slice(None, None, -1), slice(-100, 100, 7), slice(100, -100, -2)):
    print(s.indices(0), s.indices(5))


class Echo:
    def __getitem__(self, key):
        return key


print(Echo()[1:2, ::3, ...], Echo()[:], {middle: 1}[slice(1, -1)])
attempt(lambda: middle.indices(-1))
attempt(lambda: slice(0, 1, 0).indices(3))
