# Five hundred balls that move and bounce off one another. docs/performance.md
# measures the studio with it.

WIDTH, HEIGHT = 960, 720
COUNT = 500
COLORS = ["tomato", "gold", "skyblue", "springgreen", "violet"]

def setup():
    game.score = 0
    game.balls = [
        obj(x=uniform(0, WIDTH), y=uniform(0, HEIGHT), r=6, vx=uniform(-2, 2), vy=uniform(-2, 2), color=choice(COLORS))
        for _ in range(COUNT)
    ]

def update():
    for ball in game.balls:
        ball.x += ball.vx
        ball.y += ball.vy
        if ball.x < 0 and ball.vx < 0 or ball.x > WIDTH and ball.vx > 0:
            ball.vx = -ball.vx
        if ball.y < 0 and ball.vy < 0 or ball.y > HEIGHT and ball.vy > 0:
            ball.vy = -ball.vy

    for a, b in collisions(game.balls):
        closing = (a.x - b.x) * (a.vx - b.vx) + (a.y - b.y) * (a.vy - b.vy) < 0
        if closing:
            a.vx, b.vx = b.vx, a.vx
            a.vy, b.vy = b.vy, a.vy
            game.score += 1

def draw():
    for ball in game.balls:
        circle(ball.x, ball.y, ball.r, ball.color)
    text("Bounces: " + str(game.score), 12, 8)
