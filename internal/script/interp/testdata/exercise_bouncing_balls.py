class Ball:
    def __init__(self, x, speed):
        self.x, self.speed = x, speed

    def update(self, dt):
        self.speed += 9.8 * dt
        self.x += self.speed * dt
        if self.x > 10:
            self.x, self.speed = 10, -self.speed * 0.7


balls = [Ball(x, x / 3) for x in range(4)]
for tick in range(600):
    for ball in balls[:]:
        ball.update(1 / 60)
        if ball.x == 10 and abs(ball.speed) < 2:
            balls.remove(ball)
            print(tick, ball.speed, [round(other.x, 3) for other in balls])
