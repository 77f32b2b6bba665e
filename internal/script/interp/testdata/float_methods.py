def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for x in (0.0, -2.0, 0.75, 0.1, 1e22):
    print(x.is_integer(), x.as_integer_ratio(), x.real, x.imag, x.conjugate(), x.__floor__(), x.__ceil__(), x.__trunc__(), abs(x), -x, +x)
attempt(lambda: float("inf").as_integer_ratio())
attempt(lambda: float("nan").as_integer_ratio())
attempt(lambda: float("inf").is_integer())
attempt(lambda: ~1.0)
