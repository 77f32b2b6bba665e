def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Cell:
    def __init__(self, x):
        self.x = x

    def __eq__(self, other):
        return isinstance(other, Cell) and self.x == other.x

    def __hash__(self):
        return self.x % 3

    def __repr__(self):
        return f"Cell({self.x})"


grid = {Cell(i % 12): i for i in range(30)}
del grid[Cell(3)]
print(grid, Cell(3) in grid, grid[Cell(9)], len({Cell(1), Cell(1), Cell(4)}))


class OnlyEqual:
    def __eq__(self, other):
        return True


attempt(lambda: {OnlyEqual(): 1})
print({None: 1, len: 2, int: 3, (): 4, 2**70: 5, 0.5: 6, range(2): 7, frozenset([1]): 8, b"x": 9}[float(2**70)])
