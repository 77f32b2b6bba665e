def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def noisy(values):
    for value in values:
        print("checking", value)
        yield value


print(any([]), all([]), any(noisy([0, "", 3, 4])), all(noisy([1, [], 2])), all("abc"), any({0: 1}))
board = ["XOX", "OXO", "OOX"]
print(any(all(cell == "X" for cell in row) for row in board), all(board[i][i] == "X" for i in range(3)))
attempt(lambda: any(1))
attempt(lambda: len(5))
attempt(lambda: len(None))
attempt(lambda: len(x for x in []))
