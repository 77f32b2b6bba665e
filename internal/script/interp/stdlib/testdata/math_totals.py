import math


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


print(math.hypot(3, 4), math.hypot(), math.hypot(-2), math.hypot(1, 2, 2), math.hypot(math.nan, math.inf), math.hypot(0.1, 0.7))
print(math.dist((0, 0), (6, 8)), math.dist([1, 2, 3], iter([2, 4, 5])))
print(math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.fsum([]), math.fsum([1, math.inf]), math.fsum([math.nan]))
print(math.prod([2, 3, 4]), math.prod([], start=5), math.prod([1.5, 2]), math.prod(range(1, 25)))
print(math.isclose(0.1 + 0.2, 0.3), math.isclose(0, 1e-12), math.isclose(0, 1e-12, abs_tol=1e-9), math.isclose(math.inf, math.inf))
print([(math.isnan(x), math.isinf(x), math.isfinite(x)) for x in (1, math.nan, -math.inf)])
show(lambda: math.dist((1,), (1, 2)), lambda: math.dist(1, 2), lambda: math.fsum([math.inf, -math.inf]), lambda: math.fsum([1e308] * 2))
show(lambda: math.isclose(1, 1, rel_tol=-1), lambda: math.hypot("3", 4))
