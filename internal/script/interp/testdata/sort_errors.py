def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


attempt(lambda: sorted([1, "a"]))
attempt(lambda: sorted([3, 2, None]))
attempt(lambda: sorted([(1, 2), (1, "a")]))
attempt(lambda: sorted([{}, {}]))
attempt(lambda: sorted([None]))
attempt(lambda: sorted(5))
attempt(lambda: sorted([1, 2], key=5))
a = [3, 1, 2]
attempt(lambda: a.sort(key=lambda x: 1 / (x - 2)))
print(a)
attempt(lambda: a.sort(key=lambda x: a.append(x) or x))
print(a)
a.sort(key=lambda x: print(a) or -x)
print(a)
