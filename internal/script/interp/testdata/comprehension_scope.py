def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


x = "global"
def f():
    x = "local"
    squares = [x * x for x in range(3)]
    same = [x for x in x]
    makers = [[lambda: (x, y) for y in range(2)] for x in range(2)]
    try:
        [1 / x for x in (1, 0)]
    except ZeroDivisionError:
        pass
    return x, squares, same, [g() for row in makers for g in row]


print(f(), [x for x in range(2)], x)
[hidden for hidden in range(2)]
attempt(lambda: hidden)
