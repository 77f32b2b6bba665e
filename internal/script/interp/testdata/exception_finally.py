def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def overrides():
    try:
        return "try"
    finally:
        return "finally"


def swallows():
    for i in range(3):
        try:
            raise ValueError(i)
        finally:
            if i < 2:
                continue
            break
    return i


def keeps_value():
    x = 1
    try:
        try:
            return x
        finally:
            x = 2
            print("inner")
    finally:
        print("outer", x)


def replaces():
    try:
        return 1
    finally:
        raise KeyError("replaced")


attempt(lambda: overrides())
attempt(lambda: swallows())
attempt(lambda: keeps_value())
attempt(lambda: replaces())
