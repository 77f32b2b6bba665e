def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a, d = [1, 2], {"k": 0}
print([*a, *"xy", 3], (*a,), {*a, 0}, {**d, "j": 1}, [*d, *d.items()], *a, *a)
def pair():
    return *a, 9


print(pair())
attempt(lambda: [*1])
attempt(lambda: (*None, 1))
attempt(lambda: {**None})
