def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for n in (0, 5, -5, 255, 2**64, -(2**63), True):
    print(bin(n), oct(n), hex(n))
attempt(lambda: hex(1.0))
attempt(lambda: bin("1"))
