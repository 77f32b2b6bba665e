def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = list(range(7))
bounds = [None, -9, -7, -2, 0, 1, 6, 7, 10**20]
for step in (None, 1, 2, -1, -3, 10**20, -(10**20)):
    for start in bounds:
        print([a[start:stop:step] for stop in bounds])
attempt(lambda: a[::0])
