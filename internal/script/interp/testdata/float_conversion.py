def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(float(), float(3), float(True), float(2**53 + 1), float(2**64 + 2**11), float(2**64 + 2**11 + 1), float(-(10**308)))
attempt(lambda: float(10**309))
attempt(lambda: 1.0 + 10**309)
attempt(lambda: float(None))
attempt(lambda: float([]))
