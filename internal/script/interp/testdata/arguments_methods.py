def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Player:
    def __init__(self, name):
        self.name = name

    def jump():
        pass

    def move(self, dx, dy=0):
        return dx, dy


class Empty:
    pass


attempt(lambda: Player())
attempt(lambda: Player("a", "b"))
attempt(lambda: Player("a").jump())
attempt(lambda: Player("a").move())
attempt(lambda: Player.move(1))
attempt(lambda: Player.move(None, 1))
attempt(lambda: Player("a").move(1, 2, 3))
attempt(lambda: Empty(1))
