def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


names = ["Ann", "Bob", "Cy"]
for place, (name, score) in enumerate(zip(names, [9, 7, 5, 3]), start=1):
    print(place, name, score)
print(list(zip()), list(zip("ab")), list(zip(*[(1, 2, 3), (4, 5, 6)])), list(enumerate("ab", 2**63 - 1)), list(zip(*[iter(range(7))] * 3)))
attempt(lambda: list(zip("ab", "c", strict=True)))
attempt(lambda: list(zip("a", "b", "cd", strict=True)))
attempt(lambda: list(zip("a", "b", strict=True)))
attempt(lambda: zip(1))
attempt(lambda: enumerate(1))
attempt(lambda: enumerate([], "a"))
attempt(lambda: len(zip()))
attempt(lambda: zip()[0])
