def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


position = (3, 4)
print(position, (), (1,), tuple("ab"), tuple([]), position + (5,), position * 2, 0 * position, position[::-1], position[-1])
print(position.index(4), position.count(3), 4 in position, position < (3, 5), position == (3.0, 4), position > (3,), tuple(position) is position)
attempt(lambda: position[2])
attempt(lambda: position["x"])
attempt(lambda: position.index(9))
attempt(lambda: position + [1])
attempt(lambda: position.append(1))
attempt(lambda: position < [1])
try:
    position[0] = 1
except Exception as error:
    print(type(error).__name__, error)
try:
    del position[0]
except Exception as error:
    print(type(error).__name__, error)
try:
    position[0] += 1
except Exception as error:
    print(type(error).__name__, error)
holder = ([1],)
try:
    holder[0] += [2]
except Exception as error:
    print(type(error).__name__, error)
print(holder)
