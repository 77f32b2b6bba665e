for start in (None, -9, 0, 2, 5, 9):
    for stop in (None, -2, 0, 3, 9):
        for new in ("", "x", "xyz"):
            a = list(range(5))
            a[start:stop] = new
            print(a, end=" ")
    print()
a = list(range(6))
a[::2] = "abc"
a[::-2] = (x for x in "xyz")
a[1:2] = a
a[::-1] = a
print(a)
try:
    a[::2] = [1]
except Exception as error:
    print(type(error).__name__, error)
try:
    a[::2] = 1
except Exception as error:
    print(type(error).__name__, error)
