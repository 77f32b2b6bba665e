class Link:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest

    def __repr__(self):
        return f"{self.value} -> {self.rest!r}"


head = None
for value in range(5):
    head = Link(value, head)
print(head)
previous = None
while head:
    head.rest, previous, head = previous, head, head.rest
print(previous)
