import random

WIDTH, HEIGHT = 800, 600
ticks = 0


class Alien(Actor):
    def __init__(self):
        super().__init__("alien", (random.randint(20, WIDTH - 20), random.randint(20, HEIGHT - 20)))
        self.vx, self.vy = random.uniform(-3, 3), random.uniform(-3, 3)

    def move(self):
        self.x += self.vx
        self.y += self.vy
        if self.left < 0 or self.right > WIDTH:
            self.vx = -self.vx
        if self.top < 0 or self.bottom > HEIGHT:
            self.vy = -self.vy


aliens = [Alien() for _ in range(200)]


def update():
    global ticks
    ticks += 1
    for alien in aliens:
        alien.move()


def draw():
    screen.fill("navy")
    for alien in aliens:
        alien.draw()
    screen.draw.text(f"Tick {ticks}", (10, 10))
