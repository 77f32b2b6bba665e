def counter(start):
    def step(by=1):
        nonlocal start
        start += by
        return start

    def peek():
        return start

    return step, peek


a, peek = counter(0)
b, _ = counter(10)
print(a(), a(5), b(), peek(), a.__qualname__)
