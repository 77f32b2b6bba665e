class Particle:
    __slots__ = ("x", "y")

    def __init__(self):
        self.x = 0


class Free(Particle):
    pass


p, f = Particle(), Free()
p.x += 1
f.z = 2
try:
    p.z = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    p.y
except Exception as error:
    print(type(error).__name__, error)
try:
    p.__dict__
except Exception as error:
    print(type(error).__name__, error)
print(p.x, f.z, f.x)
