def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print((2**53 + 1) / 1, (2**53 + 3) / 1, (2**54 + 2) / 2, 10**400 / 10**399, 1 / 10**320, 0 / -(10**30), -1 / 10**400)
print((2**1024 - 2**970 - 1) / 1, 3 / 2**1075, 1 / 2**1075, 9007199254740993 / 3)
attempt(lambda: (2**1024 - 2**970) / 1)
attempt(lambda: 10**400 / 3)
