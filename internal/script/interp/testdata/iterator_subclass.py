class Numbered(enumerate):
    def __next__(self):
        index, item = super().__next__()
        return f"{index}. {item}"


print(list(Numbered("ab", 1)))


class Backwards(list):
    def __iter__(self):
        return reversed(self)


b = Backwards([1, 2, 3])
print(list(b), tuple(b), [*b], max(enumerate(b)), dict.fromkeys(b), b[0])
