def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


nan, inf = float("nan"), float("inf")
for x in (2.0**53, 2.0**63, -(2.0**63), 1e30, 0.5, inf, -inf, nan):
    for n in (0, 2**53, 2**53 + 1, 2**63 - 1, 2**63, -(2**63), 10**30, -(10**400)):
        print(x == n, x != n, x < n, x >= n, n < x, end=" | ")
    print()
attempt(lambda: 1.0 < "a")
