def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print()
print(1, "a", None, [1, "a"], sep="")
print("a", "b", sep=None, end=None)
print(*range(3), sep=", ", end="!\n", flush=True, file=None)


class Log:
    def __init__(self):
        self.parts = []

    def write(self, text):
        self.parts.append(text)

    def flush(self):
        self.parts.append("flushed")


log = Log()
print(1, 2, file=log, flush=True)
print(log.parts)
attempt(lambda: print(1, sep=2))
attempt(lambda: print(end=[]))
attempt(lambda: print(1, file=5))
