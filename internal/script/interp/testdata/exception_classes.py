class GameError(Exception):
    pass


class OutOfBounds(GameError, IndexError):
    def __init__(self, x, y):
        self.position = x, y


class Quiet(GameError):
    def __str__(self):
        return "shh"


for error in (OutOfBounds(1, 2), Quiet("loud"), GameError):
    try:
        raise error
    except LookupError as e:
        print("lookup", e, e.position)
    except GameError as e:
        print("game", e, repr(e))
