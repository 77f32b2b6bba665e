from dataclasses import dataclass, field


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


@dataclass
class Ball:
    x: float
    y: float
    speed: int = 3
    trail: list[int] = field(default_factory=list)
    kind = "ball"

    def move(self):
        self.x += self.speed


a, b = Ball(1, 2), Ball(y=2, x=1)
print(a, a == b, a != b, a == (1, 2), a.trail is b.trail, Ball.speed, hasattr(Ball, "trail"), Ball.__match_args__, vars(Ball(1, 2, 3, [4])))
a.move()
a.trail.append(a)
print(a)
match b:
    case Ball(1, y):
        print(y)
show(Ball, lambda: Ball(1), lambda: Ball(1, 2, 3, 4, 5), lambda: Ball(1, 2, z=3), lambda: Ball(1, 2, x=3), lambda: hash(a), lambda: a < b)
