def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for source in ([1], (1,), range(1), {1: 2}, {1}, {1: 2}.items()):
    walker = iter(source)
    print(type(walker).__name__, iter(walker) is walker, next(walker), next(walker, "end"))
    attempt(lambda: next(walker))
rolls = [6, 1, 4, 2]
print(list(iter(rolls.pop, 1)), rolls)
walker = iter(rolls)
print(list(walker), rolls.append(3), list(walker))
attempt(lambda: iter(5))
attempt(lambda: next([1]))
attempt(lambda: iter(5, 1))
