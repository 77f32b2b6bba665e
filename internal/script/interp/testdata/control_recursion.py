def hanoi(n, a, b, c):
    return [] if n == 0 else hanoi(n - 1, a, c, b) + [a + c] + hanoi(n - 1, b, a, c)


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return n != 0 and even(n - 1)


def flatten(x):
    return [leaf for part in x for leaf in flatten(part)] if isinstance(x, list) else [x]


print(hanoi(3, *"ABC"), even(900), flatten([1, [2, [3, []]], 4]))
