# Change anything here, then press Run. In another editor, just save.
# Press P in the game to pause, and see which of these lines ran.

WIDTH, HEIGHT = 640, 480
SPEED = 4

# setup runs once, at the start. Whatever changes lives under game.
def setup():
    game.score = 0
    game.player = obj(x=300, y=220, w=32, h=32)
    game.coin = obj(x=460, y=220, w=32, h=32)

# on_key runs once for each press of a key.
def on_key(key):
    if key == "space":
        move_coin()

# update runs 60 times a second.
def update():
    player = game.player
    if held("left") and player.x > 0:
        player.x -= SPEED
    if held("right") and player.x + player.w < WIDTH:
        player.x += SPEED
    if held("up") and player.y > 0:
        player.y -= SPEED
    if held("down") and player.y + player.h < HEIGHT:
        player.y += SPEED

    if touching(player, game.coin):
        game.score += 1
        sound("coin")
        move_coin()
    if game.score >= 10:
        win()

def move_coin():
    game.coin.x = randint(0, WIDTH - 32)
    game.coin.y = randint(48, HEIGHT - 32)

# draw paints the picture, and changes nothing. x runs right, and y runs down.
def draw():
    image("coin", game.coin.x, game.coin.y)
    image("cat", game.player.x, game.player.y, flip=held("left"))
    text("Coins: " + str(game.score) + " of 10", 16, 12, "gold")
    text("Arrows move the cat. Space moves the coin.", WIDTH / 2, HEIGHT - 32, "gray", size=16, align="center")
