class Player:
    def __init__(self):
        self.health = 500

    @property
    def health(self):
        return self._health

    @health.setter
    def health(self, value):
        self._health = max(0, min(100, value))

    @health.deleter
    def health(self):
        del self._health

    alive = property(lambda self: self.health > 0)


class Boss(Player):
    @Player.health.getter
    def health(self):
        return super().health * 2


p = Player()
p.health -= 130
print(p.health, p.alive, Boss().health, vars(p), type(Player.health))
try:
    p.alive = True
except Exception as error:
    print(type(error).__name__, error)
try:
    del p.alive
except Exception as error:
    print(type(error).__name__, error)
try:
    del p.health
except Exception as error:
    print(type(error).__name__, error)
try:
    p.alive
except Exception as error:
    print(type(error).__name__, error)
print(hasattr(p, "health"))
