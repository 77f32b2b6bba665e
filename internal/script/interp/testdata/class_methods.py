class Shape:
    sides = 0

    @classmethod
    def make(cls, *args):
        return cls.__name__, cls.sides, args

    @staticmethod
    def double(x):
        return x * 2

    def area(self):
        return 0


class Square(Shape):
    sides = 4

    @classmethod
    def make(cls):
        return super().make("via super")

    def area(self):
        return [super(Square, self).area() for _ in range(2)], (lambda: __class__.__name__)()


s = Square()
area = s.area
print(Shape.make(1), s.make(), s.double(2), Square.double(3), area(), area == s.area, area == Square().area, area.__self__ is s, area.__name__)
