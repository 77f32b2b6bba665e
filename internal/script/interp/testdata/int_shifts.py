def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for n in (0, 1, -1, 5, -5, 2**62, -(2**62), 2**70, -(2**70) - 1):
    print([n << k for k in (0, 1, 62, 63, 64, 100)], [n >> k for k in (0, 1, 63, 64, 200)])
print(0 << 10**30, 5 >> 10**30, -5 >> 10**30)
attempt(lambda: 1 << -1)
attempt(lambda: 1 >> -(10**30))
attempt(lambda: 1 << 10**30)
attempt(lambda: 1.0 << 2)
