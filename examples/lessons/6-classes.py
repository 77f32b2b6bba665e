# Lesson 6: classes.
#
# Left and Right move a cat. Catch the apples and the gems, and keep away from
# the bombs. Each kind of thing is a class, which says how it looks and behaves.

import math
import random

TITLE = "Catch"
WIDTH, HEIGHT = 640, 480
BACKGROUND = "#2b4570"
SIZE = 32  # of every picture, in pixels

class Cat:
    def __init__(self) -> None:
        self.x, self.y = 304, HEIGHT - 2 * SIZE
        self.w, self.h = SIZE, SIZE
        self.lives = 3

    def update(self) -> None:
        if held("left") and self.x > 0:
            self.x -= 6
        if held("right") and self.x + self.w < WIDTH:
            self.x += 6

    def draw(self) -> None:
        image("cat", self.x, self.y, flip=held("left"))

# An apple falls straight down, and is worth a point.
class Apple:
    picture = "apple"
    points = 1

    def __init__(self, x: float) -> None:
        self.x = x
        self.y = -SIZE
        self.w, self.h = SIZE, SIZE
        self.speed = random.randint(2, 4)

    def update(self) -> None:
        self.y += self.speed

    def caught(self) -> None:
        global score
        score += self.points
        sound("coin")

    def draw(self) -> None:
        image(self.picture, self.x, self.y)

# A gem is like an apple, but it is worth more and it sways.
class Gem(Apple):
    picture = "gem"
    points = 5

    def update(self) -> None:
        super().update()  # fall as an apple does
        self.x += 3 * math.cos(self.y / 30)

# A bomb falls like an apple, but it hurts.
class Bomb(Apple):
    picture = "bomb"

    def caught(self) -> None:
        cat.lives -= 1
        sound("explosion")

score = 0
cat = Cat()
things: list[Apple] = []

def setup() -> None:
    every(0.5, drop)

def drop() -> None:
    kind = random.choice([Apple, Apple, Gem, Bomb, Bomb])
    things.append(kind(random.randint(SIZE, WIDTH - 2 * SIZE)))

def update() -> None:
    cat.update()
    for thing in list(things):
        thing.update()

        # IF the cat touches it THEN it is caught, whatever that means for it
        if touching(thing, cat):
            thing.caught()
            things.remove(thing)
        elif thing.y > HEIGHT:
            things.remove(thing)

    if cat.lives <= 0:
        sound("lose")
        lose()

def draw() -> None:
    for x in range(0, WIDTH, SIZE):
        image("grass", x, HEIGHT - SIZE)
    cat.draw()
    for thing in things:
        thing.draw()
    text(f"Score {score}", 16, 12)
    for i in range(cat.lives):
        image("heart", WIDTH - 44 - i * 36, 8)

# Exercises
#
# 1. Make a gem worth ten points.
# 2. Add a class Star, drawn as "star" and worth 20 points, and let it drop.
# 3. Add a class Heart. When it is caught, the cat gains a life.
# 4. Make bombs drift towards the cat as they fall.
# 5. Give Apple a method missed, and call it when a thing leaves the screen.
#    A missed apple costs a point, and a missed bomb costs nothing.
# 6. Make a new class Thing with all that the three have in common, and let
#    Apple, Gem and Bomb each inherit from it.
