class Grid:
    def __init__(self):
        self.cells = {}

    def __getitem__(self, position):
        return self.cells.get(position, ".")

    def __setitem__(self, position, value):
        self.cells[position] = value

    def __delitem__(self, position):
        del self.cells[position]

    def __contains__(self, position):
        return self.cells.get(position)

    def __len__(self):
        return len(self.cells)


g = Grid()
print(bool(g))
g[1, 2] += "#"
print(g[1, 2], (1, 2) in g, 5 not in g, len(g), bool(g))
del g[1, 2]
try:
    del g[1, 2]
except Exception as error:
    print(type(error).__name__, error)
