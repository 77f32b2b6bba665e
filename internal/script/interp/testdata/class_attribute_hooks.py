def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Record:
    def __init__(self):
        object.__setattr__(self, "data", {})

    def __getattr__(self, name):
        try:
            return self.data[name]
        except KeyError:
            raise AttributeError("no " + name) from None

    def __setattr__(self, name, value):
        self.data[name] = value

    def __delattr__(self, name):
        print("deleting", name)


class Spy:
    x = 1

    def __getattribute__(self, name):
        return name, super().__getattribute__(name)


r = Record()
r.x = 1
r.x += 1
del r.x
attempt(lambda: r.x)
attempt(lambda: r.y)
attempt(lambda: vars(r))
attempt(lambda: getattr(r, "y", 0))
attempt(lambda: Spy().x)
