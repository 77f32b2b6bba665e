# Lesson 7: Pong for two.
#
# Each player moves a paddle with their own Up and Down. At one keyboard, the
# left player has W and S, and the right player has the arrows.
# A ball that gets past a paddle scores for the other player. Five points win.

TITLE = "Pong"
WIDTH, HEIGHT = 640, 480
PLAYERS = 2  # they are numbered 0 and 1
GOAL = 5  # points to win
PADDLE_SPEED = 5
COLORS = ["skyblue", "orange"]
FACING = [1, -1]  # player 0 hits to the right, and player 1 to the left

# Each list has one item for each player.
paddles = [obj(x=24, y=200, w=16, h=80), obj(x=600, y=200, w=16, h=80)]
game.scores = [0, 0]

ball = obj(x=314, y=234, w=12, h=12, vx=0, vy=0)
server = randint(0, 1)

def setup() -> None:
    after(2, serve)

def serve() -> None:
    # IF the ball is waiting THEN send it away from the server
    if ball.vx == 0:
        ball.vx = 4 * FACING[server]
        ball.vy = choice([-3, -2, -1, 1, 2, 3])
        cancel(serve)

# on_key is told who has pressed the key.
def on_key(key: str, player: int) -> None:
    # IF the server presses Space THEN serve without waiting
    if key == "space" and player == server:
        serve()

def update() -> None:
    move_ball()

    # The same rules for each player
    for player in range(PLAYERS):
        move_paddle(player)
        hit_ball(player)

    # IF the ball has left on one side THEN the player on the other side scores
    if ball.x > WIDTH:
        score_for(0)
    elif ball.x + ball.w < 0:
        score_for(1)

def move_ball() -> None:
    ball.x += ball.vx
    ball.y += ball.vy

    # IF the ball is at the top or the bottom THEN bounce
    if ball.y < 0:
        ball.vy = abs(ball.vy)
    if ball.y + ball.h > HEIGHT:
        ball.vy = -abs(ball.vy)

def move_paddle(player: int) -> None:
    paddle = paddles[player]
    if held("up", player):
        paddle.y -= PADDLE_SPEED
    if held("down", player):
        paddle.y += PADDLE_SPEED
    paddle.y = clamp(paddle.y, 0, HEIGHT - paddle.h)

def hit_ball(player: int) -> None:
    paddle = paddles[player]
    coming = sign(ball.vx) == -FACING[player]

    # IF the ball is coming AND touches the paddle THEN send it back, faster
    if coming and touching(ball, paddle):
        ball.vx = FACING[player] * min(abs(ball.vx) + 1, 14)
        # The further from the paddle's middle, the steeper it leaves.
        off_middle = (ball.y + ball.h / 2) - (paddle.y + paddle.h / 2)
        ball.vy = round(off_middle / 4) + choice([-2, 2])
        sound("beep")

def score_for(player: int) -> None:
    global server
    game.scores[player] += 1
    sound("coin")
    ball.x, ball.y, ball.vx, ball.vy = 314, 234, 0, 0

    # IF that is enough THEN the player wins ELSE the other one serves
    if game.scores[player] == GOAL:
        win(player)
    else:
        server = 1 - player
        after(2, serve)

def draw() -> None:
    for y in range(8, HEIGHT, 32):
        rect(318, y, 4, 16, "#2c3458")
    for player in range(PLAYERS):
        paddle, color = paddles[player], COLORS[player]
        rect(paddle.x, paddle.y, paddle.w, paddle.h, color)
        text(game.scores[player], 240 + 160 * player, 24, color, size=64, align="center")
    # A ball that waits has the colour of its server.
    rect(ball.x, ball.y, ball.w, ball.h, COLORS[server] if ball.vx == 0 else "white")

# Exercises
#
# 1. Play to eleven points.
# 2. Let each player move their paddle left and right too, within their half.
# 3. IF a player scores THEN make their paddle shorter.
# 4. A player must lead by two points to win.
# 5. Give each player three smashes. IF they hold Space as they hit THEN the
#    ball leaves at top speed.
# 6. Make it a game for four, with paddles at the top and the bottom.
