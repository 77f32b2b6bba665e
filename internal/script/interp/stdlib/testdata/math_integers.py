import math


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


print(math.gcd(), math.gcd(-4), math.gcd(12, -18), math.gcd(0, 0), math.gcd(2**80, 6**50, 48), math.gcd(-(2**63), 0))
print(math.lcm(), math.lcm(4, 6, -10), math.lcm(0, 5), math.lcm(5, 0), math.lcm(2**62, 3**30))
print([math.factorial(n) for n in (0, 1, 5, 20, 21, 30)], len(str(math.factorial(1000))))
print(math.comb(52, 5), math.comb(3, 4), math.comb(10**20, 2), math.comb(10**20, 10**20), math.perm(5), math.perm(9, 3), math.perm(2, 3))
print([math.isqrt(n) for n in (0, 15, 16, 2**63 - 1, 10**41)])
show(lambda: math.factorial(-1), lambda: math.factorial(3.0), lambda: math.comb(-1, 1), lambda: math.perm(1, -1))
show(lambda: math.isqrt(-1), lambda: math.gcd(1.0, 2))
