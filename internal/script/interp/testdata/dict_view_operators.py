def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a, b = {1: 1, 2: 2, 3: 3}, {2: 2, 3: 0, 4: 4}
print(a.keys() & b.keys(), a.keys() | b, a.keys() - [1], a.keys() ^ b.keys(), [1, 7] - a.keys(), {1, 5} & a.keys())
print(a.items() & b.items(), sorted(a.items() ^ b.items()), a.keys().isdisjoint([9]), a.items().isdisjoint(b.items()))
print(a.keys() == {1, 2, 3}, {1, 2, 3} == a.keys(), a.keys() > {1}, {1} <= a.keys(), a.keys() != b.keys(), a.keys() == [1, 2, 3])
attempt(lambda: a.keys() < [1])
attempt(lambda: a.keys() | 5)
