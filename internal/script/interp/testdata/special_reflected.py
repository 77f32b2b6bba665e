class A:
    def __add__(self, other):
        return "A.add"

    def __radd__(self, other):
        return "A.radd"

    def __isub__(self, other):
        return NotImplemented

    def __sub__(self, other):
        return "A.sub"

    def __imul__(self, other):
        pass


class B(A):
    def __radd__(self, other):
        return "B.radd"


a, b, items = A(), A(), [1]
a -= 1
b *= 2
items += A()
print(A() + B(), B() + A(), 1 + A(), "s" + A(), (1,) + A(), a, b, items)
