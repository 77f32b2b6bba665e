from abc import ABC, ABCMeta, abstractmethod


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


class Shape(ABC):
    @abstractmethod
    def area(self):
        return 0

    @property
    @abstractmethod
    def name(self): ...


class Half(Shape):
    name = "half"


class Square(Half):
    def area(self):
        return super().area() + 4


class Sized(metaclass=ABCMeta):
    pass


Sized.register(list)
show(Shape, Half, lambda: Square().area())
print(isinstance(Square(), Shape), issubclass(Shape, Square), isinstance([], Sized), isinstance((), Sized), isinstance(1, Shape), type(Shape))
