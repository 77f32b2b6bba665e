def local():
    x = 1
    print(x + (x := 5) + x, [x, (x := 2), x], x < (x := 9))
    x += (x := 100)
    a = [0, 0, 0]
    i = 0
    i, a[i] = 2, 7
    a[i] = i = 1
    a, b = b, a = [a, 3]
    print(x, a, b, i)
    x = [x, x]
    x = (1, x)
    x = not x or x
    x = {1: x}
    x = len(x) and f"{x}{x}"
    print(x)


local()
