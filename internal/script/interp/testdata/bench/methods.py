class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)


class Sprite:
    def __init__(self, x):
        self.position = Vector(x, 0)
        self.health = 100

    @property
    def alive(self):
        return self.health > 0

    def velocity(self):
        return Vector(1, 1)

    def update(self):
        self.position = self.position + self.velocity()

    def heal(self, amount=1):
        self.health = min(100, max(0, self.health + amount))


class Enemy(Sprite):
    def update(self):
        super().update()
        self.heal(-1)


sprites = [Enemy(i) if i % 2 else Sprite(i) for i in range(100)]


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def run():
    for _ in range(30):
        for sprite in sprites:
            if sprite.alive:
                sprite.update()
            sprite.heal()
    fibonacci(18)
