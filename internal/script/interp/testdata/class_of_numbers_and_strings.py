class Metres(float):
    def __str__(self):
        return f"{float(self):.1f} m"


class Name(str):
    def shout(self):
        return self.upper()


class Level(int):
    def __new__(cls, value):
        return super().__new__(cls, min(value, 2))


print(Metres(2), Metres(2) + 1, [Metres(1)], Name("a").shout(), {Name("a"): 1}["a"], "abc"[Level(9)], [0] * Level(2), range(Level(5)), sum([Level(1), 0.5]))
