import math


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


print(math.pi, math.e, math.tau, math.inf, math.nan)
for name in "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 expm1 log log2 log10 log1p sqrt cbrt".split():
    f = getattr(math, name)
    for x in 0, 0.5, 1, -1, 2, 1000, math.inf, -math.inf, math.nan, "1":
        show(lambda: f"{name} {x} {f(x):.12g}")
print([(math.radians(d), math.degrees(d)) for d in (0, 1, 30, 45, 90, 123.456, 180, -270, 1e308)])
print(math.log(8, 2), math.log(100, 10), math.log10(1000), math.log2(2**2000), round(math.log(10**400), 9), math.log10(10**400))
print(math.atan2(0, -1), math.atan2(-1, 0), math.pow(2, 10), math.pow(-8, 3), math.pow(math.nan, 0), math.pow(0, -math.inf))
show(lambda: math.log(2, 1), lambda: math.log(-(10**400)), lambda: math.pow(0, -1), lambda: math.pow(-8, 0.5), lambda: math.pow(9, 999))
show(lambda: math.sqrt(10**400), lambda: math.sqrt(None))
