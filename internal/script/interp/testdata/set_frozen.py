def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


f = frozenset([2, 1])
print(f, frozenset(), f | {3}, {3} | f, f - f, f == {1, 2}, frozenset(f) is f, hash(f) == hash(frozenset((1.0, 2))))
groups = {f, frozenset([1, 2])}
print(groups, {1, 2} in groups, {f: "pair"}[frozenset(range(1, 3))])
groups.remove({1, 2})
g = f
g |= {5}
print(groups, f, g)
attempt(lambda: f.add(1))
attempt(lambda: {{1}})
