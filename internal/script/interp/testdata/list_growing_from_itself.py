def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


items = [1, 2]
items.extend(x * 10 for x in items if x < 100)
print(items)
items.extend(items)
items[1:] = reversed(items[:3])
print(items)


def failing():
    yield "kept"
    raise ValueError("stop")


attempt(lambda: items.extend(failing()))
try:
    items[:1] = failing()
except Exception as error:
    print(type(error).__name__, error)
print(items)
