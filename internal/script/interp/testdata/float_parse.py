def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for text in ("1", " 1.5 ", "-.5", "5.", "1e3", "1E-3", "1_0.0_1", "+inf", "-Infinity", "NaN", "1e999", "-1e-999", "١.٥", b"2.5"):
    print(float(text))
for text in ("", ".", "e5", "1e", "1e+", "1_.0", "1._0", "1e_1", "0x1p3", "1,5", "in", "1.2.3", "--1", "1f"):
    attempt(lambda: float(text))
print(float("0." + "0" * 2000 + "1e2001"), float("1" + "0" * 20000 + "e-20000"), float("1e" + "9" * 30))
