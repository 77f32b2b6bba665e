size = 1
class Board:
    size = size + 2
    cells = [size for _ in range(size)]
    for corner in range(2):
        last = corner
    if size > 2:
        def big(self):
            return size
    del corner


print(Board.size, Board.cells, Board.last, Board().big(), hasattr(Board, "corner"))
def make(n):
    class Inner:
        twice = n * 2
        global leaked
        leaked = twice
    return Inner


print(make(4).twice, leaked, make(1).__qualname__, make(1))
