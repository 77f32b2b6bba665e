def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Enemy:
    """Something to avoid."""

    count = 0
    speed = 1

    def __init__(self):
        type(self).count += 1


a, b = Enemy(), Enemy()
a.speed = 5
for speed in (2, 3):
    Enemy.speed = speed
    print(a.speed, b.speed, a.count)
del a.speed
Enemy.shout = lambda self: self.speed * "!"
b.shout = lambda: "own"
print(a.shout(), b.shout(), Enemy.__doc__, Enemy.__name__, Enemy.__module__, Enemy.__bases__)
attempt(lambda: a.health)
attempt(lambda: Enemy.health)
try:
    del a.speed
except Exception as error:
    print(type(error).__name__, error)
try:
    object().x = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    int.x = 1
except Exception as error:
    print(type(error).__name__, error)
