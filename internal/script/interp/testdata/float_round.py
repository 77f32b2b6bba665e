def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print([round(x) for x in (0.5, 1.5, 2.5, -0.5, -1.5, 0.49999999999999994, 1e20)])
for x in (2.675, 0.125, 0.375, -0.001, 1234.5678, 25.0, 25.000000001, 5e-324, 1e300, 0.285, float("inf")):
    print([round(x, places) for places in (0, 1, 2, 17, 323, 400, -1, -3, -400)])
attempt(lambda: round(float("nan")))
attempt(lambda: round(1.7e308, -308))
attempt(lambda: round(number=1.25, ndigits=10**30))
