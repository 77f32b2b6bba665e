import math


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


class Length:
    def __floor__(self):
        return "floor"

    def __float__(self):
        return 2.5


for x in 2.5, -2.5, -0.0, 7, True, 1e20, 10**30:
    print(math.floor(x), math.ceil(x), math.trunc(x), math.fabs(x), math.modf(x), math.frexp(x), math.copysign(3, x))
print(math.floor(Length()), math.ceil(Length()), math.sqrt(Length()), math.modf(-math.inf), math.modf(-3.0))
show(lambda: math.floor(math.inf), lambda: math.ceil(math.nan), lambda: math.floor("1"), lambda: math.trunc(Length()))
print(math.fmod(-7, 3), math.fmod(7.5, math.inf), math.remainder(7, 2), math.ldexp(0.75, 4), math.ldexp(1, -(10**30)))
print(math.ulp(1), math.ulp(0), math.nextafter(1, 2), math.nextafter(0.0, -0.0))
show(lambda: math.fmod(1, 0), lambda: math.remainder(math.inf, 1), lambda: math.ldexp(1, 5000), lambda: math.ldexp(1, 1.0))
