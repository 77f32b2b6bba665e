def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def divide(a, b):
    try:
        result = a / b
    except ZeroDivisionError as error:
        print("zero:", error)
    except (TypeError, ValueError) as error:
        print("wrong:", error.args)
    else:
        print("fine")
        return result
    finally:
        print("finally")
    attempt(lambda: error)


print(divide(1, 2), divide(1, 0), divide("a", 1))
def bad_clause():
    try:
        1 / 0
    except 5:
        pass


attempt(lambda: bad_clause())
