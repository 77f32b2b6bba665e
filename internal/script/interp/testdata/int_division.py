for a in (7, -7, 0, 10**20 + 3, -(10**20) - 3):
    for b in (2, -2, 7, 10**19, -(10**19)):
        print(a // b, a % b, divmod(a, b), a / b)
