class Box:
    pass


box, cells = Box(), {}
for box.value in range(2):
    for cells["k"], *rest in ("abc", "d"):
        print(box.value, cells, rest)
for (a, b), [c] in [((1, 2), "x")]:
    print(a, b, c)
for x in 1, *"ab":
    print(x)
try:
    [x for x in 5]
except Exception as error:
    print(type(error).__name__, error)
try:
    [a for a, b in [1]]
except Exception as error:
    print(type(error).__name__, error)
try:
    [a for a, b in ["abc"]]
except Exception as error:
    print(type(error).__name__, error)
