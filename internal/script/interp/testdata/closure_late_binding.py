def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


late = [lambda: i for i in range(3)]
bound = [lambda i=i: i for i in range(3)]
print([f() for f in late], [f() for f in bound])
def make():
    actions = []
    for n in range(3):
        def action():
            return n * factor
        actions.append(action)
    attempt(lambda: actions[0]())
    factor = 10
    return actions


print([f() for f in make()])
