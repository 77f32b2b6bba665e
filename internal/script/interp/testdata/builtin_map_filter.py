def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


doubled = map(lambda x: print("doubling", x) or x * 2, [1, 2, 3])
print(next(doubled), list(doubled), list(doubled), list(map(pow, [2, 3], [3, 2, 1])), list(map(int, "1 2".split())))
print(list(filter(None, [0, 1, "", "a", [], None])), "".join(filter(str.isdigit, "a1b2")), type(doubled), isinstance(doubled, map))
print(list(map(next, [iter("a"), iter(""), iter("b")])))
attempt(lambda: map(len))
attempt(lambda: list(map(1, [1])))
attempt(lambda: filter(None, 1))
