def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = [1, 2, 3]
attempt(lambda: a[3])
attempt(lambda: a[-4])
attempt(lambda: a["0"])
attempt(lambda: a[1.0])
attempt(lambda: a[None])
attempt(lambda: a[1, 2])
attempt(lambda: a[10**30])
attempt(lambda: a[True])
attempt(lambda: a["a":])
attempt(lambda: [].pop())
attempt(lambda: a.pop(5))
attempt(lambda: a.pop("x"))
attempt(lambda: a.remove(9))
attempt(lambda: a.index("x"))
attempt(lambda: a.extend(5))
attempt(lambda: a.insert("a", 1))
attempt(lambda: a + (1,))
attempt(lambda: a + 1)
attempt(lambda: 1 + a)
attempt(lambda: a * 1.5)
attempt(lambda: a * a)
attempt(lambda: a - a)
attempt(lambda: -a)
attempt(lambda: a < (1,))
attempt(lambda: list(5))
attempt(lambda: hash(a))
attempt(lambda: a.push(1))
try:
    a[3] = 0
except Exception as error:
    print(type(error).__name__, error)
try:
    del a[3]
except Exception as error:
    print(type(error).__name__, error)
try:
    a["x"] = 0
except Exception as error:
    print(type(error).__name__, error)
try:
    a += 1
except Exception as error:
    print(type(error).__name__, error)
try:
    a *= "x"
except Exception as error:
    print(type(error).__name__, error)
try:
    a.size = 3
except Exception as error:
    print(type(error).__name__, error)
