class Ball:
    def __init__(self, i):
        self.x = i * 3.0
        self.y = i * 2
        self.vx = 1.5
        self.vy = -2


balls = [Ball(i) for i in range(200)]


def run():
    for _ in range(100):
        for b in balls:
            b.x += b.vx
            b.y += b.vy
            if b.x < 0 or b.x > 640:
                b.vx = -b.vx
            if b.y < 0 or b.y > 480:
                b.vy = -b.vy
