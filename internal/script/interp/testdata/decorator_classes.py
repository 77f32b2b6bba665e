class Memo:
    def __init__(self, function):
        self.function, self.known = function, {}

    def __call__(self, *args):
        if args not in self.known:
            self.known[args] = self.function(*args)
        return self.known[args]


@Memo
def paths(x, y):
    return 1 if 0 in (x, y) else paths(x - 1, y) + paths(x, y - 1)


kinds = []
def describable(cls):
    cls.__repr__ = lambda self: cls.__name__ + str(vars(self))
    return cls


@kinds.append
@describable
class Coin:
    def __init__(self):
        self.value = 5


print(paths(40, 40), len(paths.known), Coin, kinds[0]())
