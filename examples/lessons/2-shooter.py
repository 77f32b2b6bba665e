# Lesson 2: a shooter with five bullets.
#
# The arrow keys fly a fighter. Space fires, but only five bullets can be on
# the screen at once. A bullet destroys an enemy. An enemy that hits the
# fighter costs a life.

import random

TITLE = "Five bullets"
WIDTH, HEIGHT = 640, 480
TOP = 48  # the score has the space above this
MAX_BULLETS = 5
FIGHTER_SPEED = 4
BULLET_SPEED = 7

score = 0
lives = 3
fighter = obj(x=40, y=240, w=32, h=32)
bullets: list[obj] = []
enemies: list[obj] = []
blasts: list[obj] = []
stars: list[obj] = []

# setup runs once, after the lines of the file have run from top to bottom.
def setup() -> None:
    for _ in range(40):
        x = random.randint(0, WIDTH)
        y = random.randint(TOP, HEIGHT)
        stars.append(obj(x=x, y=y, speed=random.randint(1, 3)))
    every(0.7, add_enemy)  # seconds

def on_key(key: str) -> None:
    # IF Space is pressed AND fewer than five bullets THEN put a bullet at the fighter
    if key == "space" and len(bullets) < MAX_BULLETS:
        bullets.append(obj(x=fighter.x + 24, y=fighter.y + 14, w=14, h=4))
        sound("shoot")

def update() -> None:
    move_fighter()
    move_bullets()
    move_enemies()
    move_stars()
    check_hits()
    check_crashes()

def move_fighter() -> None:
    if held("left") and fighter.x > 0:
        fighter.x -= FIGHTER_SPEED
    if held("right") and fighter.x + fighter.w < WIDTH:
        fighter.x += FIGHTER_SPEED
    if held("up") and fighter.y > TOP:
        fighter.y -= FIGHTER_SPEED
    if held("down") and fighter.y + fighter.h < HEIGHT:
        fighter.y += FIGHTER_SPEED

# A loop skips items if you remove them from the list that it goes through.
# So these loops go through list(...), which is a copy.
def move_bullets() -> None:
    for bullet in list(bullets):
        bullet.x += BULLET_SPEED

        # IF the bullet has left the screen THEN remove it
        if bullet.x > WIDTH:
            bullets.remove(bullet)

def add_enemy() -> None:
    y = random.randint(TOP, HEIGHT - 32)
    enemies.append(obj(x=WIDTH, y=y, w=32, h=32, speed=random.randint(2, 4)))

def move_enemies() -> None:
    for enemy in list(enemies):
        enemy.x -= enemy.speed
        if enemy.x + enemy.w < 0:
            enemies.remove(enemy)

def move_stars() -> None:
    for star in stars:
        star.x -= star.speed
        if star.x < 0:
            star.x = WIDTH

def check_hits() -> None:
    global score
    for bullet in list(bullets):
        for enemy in list(enemies):
            # IF the bullet touches the enemy THEN remove both, and score
            if touching(bullet, enemy):
                bullets.remove(bullet)
                explode(enemy)
                score += 10
                break  # this bullet is used up, so go on to the next one

def check_crashes() -> None:
    global lives
    for enemy in list(enemies):
        # IF the enemy touches the fighter THEN remove it, and lose a life
        if touching(enemy, fighter):
            explode(enemy)
            lives -= 1
            sound("hurt")

    # IF no lives are left THEN the game is over
    if lives <= 0:
        sound("lose")
        lose()

def explode(enemy: obj) -> None:
    enemies.remove(enemy)
    blasts.append(obj(x=enemy.x, y=enemy.y))
    after(0.3, remove_oldest_blast)
    sound("explosion")

def remove_oldest_blast() -> None:
    blasts.pop(0)

# What is drawn later covers what was drawn before.
def draw() -> None:
    for star in stars:
        rect(star.x, star.y, star.speed, star.speed, "slategray")
    for bullet in bullets:
        rect(bullet.x, bullet.y, bullet.w, bullet.h, "yellow")
    for enemy in enemies:
        image("alien", enemy.x, enemy.y)
    image("ship", fighter.x, fighter.y)
    for blast in blasts:
        image("explosion", blast.x, blast.y)

    text(f"Score {score}", 16, 12)
    text(f"Bullets {len(bullets)} of {MAX_BULLETS}", WIDTH / 2, 12, "yellow", align="center")
    for i in range(lives):
        image("heart", WIDTH - 44 - i * 36, 8)
    if seconds() < 4:
        text("Arrows fly. Space fires.", WIDTH / 2, HEIGHT - 32, "silver", size=16, align="center")

# Exercises
#
# 1. Allow only two bullets. Then try twenty. Which game is more fun?
# 2. IF the score reaches 300 THEN win().
# 3. IF an enemy gets past the left edge THEN take 5 from the score.
# 4. Make each enemy drift up or down towards the fighter.
# 5. Keep firing while Space is held. Does that belong in on_key or in update?
#    Leave ten ticks between two bullets.
# 6. Let the enemies fire back. Their bullets need a list of their own.
