def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Ship:
    speed = 2

    def __init__(self):
        self.x = 1


ship = Ship()
setattr(ship, "y", 5)
print(vars(ship), getattr(ship, "speed"), getattr(ship, "z", None), hasattr(ship, "y"), [n for n in dir(ship) if n[0] != "_"])
delattr(ship, "x")
print(ship.__dict__, callable(ship), callable(Ship), callable(len), isinstance(True, (str, int)), isinstance(1, int | None), issubclass(Ship, object))
print(type(ship), type(Ship), type(None), type(len), type(lambda: 0), ship.__class__.__name__, id(ship) == id(ship))
attempt(lambda: getattr(ship, "x"))
attempt(lambda: delattr(ship, "x"))
attempt(lambda: isinstance(1, 1))
attempt(lambda: issubclass(1, int))
attempt(lambda: getattr(ship, 1))
