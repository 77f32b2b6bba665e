def show(a):
    print(*[round(n, 6) for n in (*a.pos, *a.topleft, *a.size, a.angle)])


show(Actor("box"))
show(Actor("box", midbottom=(3, 4), anchor=("left", "bottom")))
a = Actor("box", (10, 20), (5, 7))
a.angle = 30
show(a)
a.anchor = "right", "middle"
show(a)
a.angle = 0
a.image = "tall"
a.right = 100
a.opacity = 2
a.lives = 3
show(a)
print(a, a.opacity, a.lives, list(a), a.move(1, 1))
print(a.distance_to((103, 20)) > 0, Actor("box", (0, 0)).angle_to((-4, 0)), a.angle_to((a.x, 0)))
print(a.colliderect(a), a.collidelist([Actor("box"), a]), Rect(0, 0, 500, 500).colliderect(a), a.collidepoint(a.center))


class Snapping(Actor):
    def __init__(self, pos):
        self.moves = []
        super().__init__("box", pos)

    @property
    def pos(self):
        return Actor.pos.fget(self)

    @pos.setter
    def pos(self, pos):
        self.moves.append((int(pos[0]), int(pos[1])))
        Actor.pos.fset(self, (pos[0] // 10 * 10, pos[1] // 10 * 10))


s = Snapping((13, 27))
s.x += 1
s.image = "tall"
show(s)
print(s.moves, isinstance(s, Actor), s)
