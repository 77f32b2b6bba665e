from functools import cmp_to_key, partial, reduce, wraps


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


def logged(function):
    @wraps(function)
    def wrapper(*args):
        return "logged", function(*args)

    return wrapper


@logged
def add(a, b):
    """Adds."""
    return a + b


print(add(1, 2), add.__name__, add.__doc__, add.__wrapped__(1, 2), logged(abs).__name__)
binary = partial(int, base=2)
print(binary("101"), binary("11", base=8), binary, partial(partial(max, 1), 5).args, reduce(lambda a, b: a * b, range(1, 6)), reduce(max, [], 0))
print(sorted(["bb", "a", "ccc"], key=cmp_to_key(lambda a, b: len(b) - len(a))), max([1, 2], key=cmp_to_key(lambda a, b: b - a)))
show(lambda: reduce(max, []), lambda: partial(3))
