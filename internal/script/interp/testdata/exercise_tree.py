class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None

    def add(self, key):
        side = "left" if key < self.key else "right"
        if getattr(self, side) is None:
            setattr(self, side, Node(key))
        else:
            getattr(self, side).add(key)

    def __iter__(self):
        yield from self.left or ()
        yield self.key
        yield from self.right or ()


root = Node(5)
for key in (2, 8, 1, 9, 3, 7):
    root.add(key)
print(list(root), 3 in root, 4 in root, max(root))
