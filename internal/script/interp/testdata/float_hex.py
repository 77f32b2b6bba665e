def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for x in (0.0, -0.0, 1.0, -0.1, 1e300, 5e-324, float("inf")):
    print(x.hex(), float.fromhex(x.hex()))
for text in ("ff", " -0X.8P1 ", "1.", "0x", "1p", "1p9999", "1p-9999", "0x1.00000000000008", "0x1.000000000000081", "nan"):
    attempt(lambda: float.fromhex(text))
