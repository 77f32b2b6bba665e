def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


d = {"a": 1}
attempt(lambda: d["b"])
attempt(lambda: d[1, 2])
attempt(lambda: d[()])
attempt(lambda: d[[]])
attempt(lambda: d.get({}))
attempt(lambda: [] in d)
attempt(lambda: d.pop("b"))
attempt(lambda: {}.popitem())
attempt(lambda: d + d)
attempt(lambda: d < d)
attempt(lambda: d | [])
attempt(lambda: d.a)
attempt(lambda: hash(d))
attempt(lambda: d[1:2])
try:
    del d["b"]
except Exception as error:
    print(type(error).__name__, error)
try:
    d[set()] = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    d |= 5
except Exception as error:
    print(type(error).__name__, error)
