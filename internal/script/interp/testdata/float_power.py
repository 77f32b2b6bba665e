def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


inf = float("inf")
print(2**0.5, 10.0**-3, 1.1**2, 2.5**3, 9**0.5, 8 ** (1 / 3), (-2.0) ** 3, (-2.0) ** -2, 0.9**60, 10.0**22, 2.0**-1074, 2.0**-1080)
print(0.0**0, inf**0, inf**-1, (-inf) ** 3, (-inf) ** 0.5, 0.5**inf, 2**inf, (-1) ** inf, 0.0**-inf, 1 ** float("nan"), (-0.0) ** 3)
attempt(lambda: 10.0**400)
attempt(lambda: 1e200**2)
