def logged(function):
    def wrapper(*args, **kwargs):
        print("calling", function.__name__, args, kwargs)
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    wrapper.__name__ = function.__name__
    return wrapper


def times(n):
    print("making", n)
    return lambda function: lambda *args, **kwargs: function(*args, **kwargs) * n


@times(2)
@times(3)
@logged
def greet(name, end="!"):
    return name + end


@logged
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


print(greet("a", end="?"), fib(3), fib.calls, fib.__name__)
