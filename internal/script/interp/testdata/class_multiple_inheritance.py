def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Base:
    def __init__(self, **rest):
        print("Base", rest)


class Flying(Base):
    def __init__(self, height=0, **rest):
        print("Flying", height)
        super().__init__(**rest)


class Armed(Base):
    def __init__(self, gun=None, **rest):
        print("Armed", gun)
        super().__init__(**rest)


class Drone(Flying, Armed):
    pass


Drone(gun="laser", height=3, extra=1)
print([c.__name__ for c in Drone.__mro__])
attempt(lambda: type("Bad", (Base, Flying), {}))
attempt(lambda: type("Bad", (Base, Base), {}))
attempt(lambda: type("Bad", (list, dict), {}))
attempt(lambda: type("Bad", (bool,), {}))
