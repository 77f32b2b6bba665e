def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = [5, 1, 5, 2, 5]
attempt(lambda: a.index(5, 1))
attempt(lambda: a.index(5, -2))
attempt(lambda: a.index(5, 1, 2))
attempt(lambda: a.index(5, -100, 100))
attempt(lambda: a.index(2, 0, -1))
attempt(lambda: a.index(5, 10**30))
attempt(lambda: a.index(5, None))
for position in (-100, -1, 0, 3, 100):
    a.insert(position, str(position))
print(a, a.count(5.0), [1, True, 1.0].count(1))
