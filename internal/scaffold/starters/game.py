# Change anything here, then press Run. In another editor, just save.
# Press P in the game to pause, and see which of these lines ran.
# New to programming? Press Lessons, above the code.

import random

WIDTH, HEIGHT = 640, 480
SPEED = 4

score = 0
player = obj(x=300, y=220, w=32, h=32)
coin = obj(x=460, y=220, w=32, h=32)

# on_key runs once for each press of a key.
def on_key(key: str) -> None:
    if key == "space":
        move_coin()

# update runs 60 times a second.
def update() -> None:
    global score
    if held("left") and player.x > 0:
        player.x -= SPEED
    if held("right") and player.x + player.w < WIDTH:
        player.x += SPEED
    if held("up") and player.y > 0:
        player.y -= SPEED
    if held("down") and player.y + player.h < HEIGHT:
        player.y += SPEED

    if touching(player, coin):
        score += 1
        sound("coin")
        move_coin()
    if score >= 10:
        win()

def move_coin() -> None:
    coin.x = random.randint(0, WIDTH - 32)
    coin.y = random.randint(48, HEIGHT - 32)

# draw paints the picture after each update. x runs right, and y runs down.
def draw() -> None:
    image("coin", coin.x, coin.y)
    image("cat", player.x, player.y, flip=held("left"))
    text(f"Coins: {score} of 10", 16, 12, "gold")
    text("Arrows move the cat. Space moves the coin.", WIDTH / 2, HEIGHT - 32, "gray", size=16, align="center")
