def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for t in [(), (0,), (1, 2), (2, 1), (-1,), (1.5, True), ((1, 2), (3, (4,))), (10**30, -7), tuple(range(50))]:
    print(hash(t))
print(hash((1, 2)) == hash((1.0, 2)), hash(range(3)), hash(range(0)) == hash(range(5, 5)), hash(("a", 1)) == hash(("a", 1)))
attempt(lambda: hash((1, [2])))
attempt(lambda: {(1, {}): 2})
