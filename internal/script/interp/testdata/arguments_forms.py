def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


print(f(1, d=4), f(1, 2, 3, 4, 5, d=6, z=7), f(1, c=0, d=1, a="a", b="b"), sep="\n")
print(f(*"xy", *[1], 2, **{"d": 0}, e=1, **{"q": 2}), (lambda *a, **k: (a, k))(), (lambda x, *, y=1: x + y)(1, y=2))
