def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for x in (0.0, -0.004, 2.5, 1234567.891, 1e-7, 1e16, 100.0, float("inf"), float("nan")):
    print([format(x, spec) for spec in ("f", ".0f", "#.0f", "+.2f", "z.1f", "10.3f", "010.1f", ",.2f", "015,.1f", "e", ".0E", "#.0e", ".1%", "F")])
    print([format(x, spec) for spec in ("", "12", ",", "#", ".3", ".0", "#.3", "g", ".2g", "#g", "G", "n", ".20g")])
print(format(0.1, ".60f"), format(1e100, ".0f"))
attempt(lambda: format(1.5, "d"))
attempt(lambda: format(1.5, "x"))
