def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(2**10, (-2) ** 63, 2**63, 3**40, 0**0, (-1) ** 10**30, (-1) ** (10**30 + 1), 0**10**30, 1**10**30, 2**-2, (-2) ** -3)
print(7**100, (2**70) ** 0, (2**70) ** 2, (-(2**70)) ** 3, 10**-5, pow(2, 5), pow(base=3, exp=2))
attempt(lambda: (10**400) ** -1)
attempt(lambda: 2 ** "a")
