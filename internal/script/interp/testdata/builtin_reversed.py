def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return index * index


class Custom:
    def __reversed__(self):
        return iter("custom")


for source in ([1, 2], (1, 2), "héj", b"ab", range(3), {1: 0, 2: 0}, Squares(), Custom()):
    print(list(reversed(source)))
print(type(reversed([])), type(reversed(())))
attempt(lambda: reversed(5))
attempt(lambda: reversed(iter([])))
attempt(lambda: reversed(x for x in "a"))
