def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def f(flag):
    if flag:
        x = 1
    return x


def g():
    x = 1
    for _ in range(2):
        print(x)
        del x


def h():
    for item in []:
        pass
    return item


attempt(lambda: f(True))
attempt(lambda: f(False))
attempt(lambda: g())
attempt(lambda: h())
len = lambda x: "mine"
print(len([]))
del len
print(len([]))
