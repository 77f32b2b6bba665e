a, b = b, a = 1, 2
first, *middle, last = range(5)
*init, (x, *ys) = "a", "bcd"
[only] = {"key": 1}
() = []
(p, q), r = {1: 0, 2: 0}, iter([])
print(a, b, first, middle, last, init, x, ys, only, p, q)
try:
    a, b = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    a, b = [1]
except Exception as error:
    print(type(error).__name__, error)
try:
    a, b = 1, 2, 3
except Exception as error:
    print(type(error).__name__, error)
try:
    a, *b, c = [1]
except Exception as error:
    print(type(error).__name__, error)
try:
    a, b = iter(range(10**9))
except Exception as error:
    print(type(error).__name__, error)
try:
    a, b = None
except Exception as error:
    print(type(error).__name__, error)
try:
    a, *b = 5
except Exception as error:
    print(type(error).__name__, error)
print(a, b)
