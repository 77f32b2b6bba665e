def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


values = [[], [0], [1], [1, 2], [1, 2.0], [1, 3], [2], [True]]
for a in values:
    print([(a == b, a != b, a < b, a <= b, a > b, a >= b) for b in values])
nan = float("nan")
print([nan] == [nan], nan in [nan], [1] == (1,), [[1, [2]]] < [[1, [3]]])
attempt(lambda: [1, "a"] < [1, 2])
attempt(lambda: [None] < [None])
attempt(lambda: [None] <= [None])
attempt(lambda: [{}] < [{1: 2}])
