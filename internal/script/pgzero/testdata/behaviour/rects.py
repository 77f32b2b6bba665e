from pygame import Color, Vector2

r = Rect((1.5, -2.7), (5.9, 7))
print(r, r.center, r.bottomright, r[1:3], r == [1, -2, 5, 7])
r.x, r.centery = 2.5, -2.7
print(r, r.move(1.7, -1.7), r.inflate(-3, 3), r.clamp(10, 10, 2, 20), r.clip(4, -5, 9, 2), r.fit(Rect(0, 0, 33, 100)))
print(r.unionall([(0, 0, 1, 1), Rect(9, 9, 2, 2)]), r.collidelistall([r, (8, 0, 5, 5), (4, -4, 0, 0), (9, 0, -2, -2)]))
print(r.collidepoint(3, -6), r.collidepoint((8, -6)), r.collidedict({(0, -9, 9, 9): "a"}), r.clipline(0, -3, 20, -3))

z = ZRect(1, 2, 5, 7)
z.speed = 3
z.center = 10, 10
print(z, z.size, z.inflate(3, 1), z.colliderect(8, 8, 0, 0), (8, 8) in z, z.speed)


class Wall:
    rect = Rect(0, 0, 9, 9)


class Ball(Rect):
    def __init__(self, *args):
        ZRect.__init__(self, *args)
        self.speed = 2


class Bat(Rect):
    def __init__(self, x):
        super().__init__(x, 2, 3, 4)


print(z.colliderect(Wall()), Rect(z), Ball((1, 2), (3, 4)).center, Ball(0, 0, 1, 1).speed, Bat(7).right)

v = w = Vector2(3, 4)
w += (1, 1)
print(v, repr(v / 4), (1, 1) - v, v * v, v.rotate(90), v.rotate(-30), v == (4, 5.0000001), v.reflect((0, 2)))
v.scale_to_length(2)
print(round(v.length(), 9), round(v.angle_to((1, 0)), 9), v.lerp((0, 1), 0.5), v.move_towards((9, 9), 1))
try:
    Vector2().normalize()
except ValueError:
    print("no direction")

c = Color("Light Blue")
print(c, Color("green"), Color("gray50"), Color("tomato3"), Color("#ff000080"), c + c, c.lerp("red", 0.5), c[:3])
c.hsva = 200, 50, 70, 100
print(c, [round(part) for part in c.hsla])
