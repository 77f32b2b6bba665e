LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def best(board, player, known={}):
    if board not in known:
        if any(board[a] == board[b] == board[c] != " " for a, b, c in LINES):
            return -1, None
        other = "XO"[player == "X"]
        moves = [(-best(board[:i] + player + board[i + 1 :], other)[0], i) for i, cell in enumerate(board) if cell == " "]
        known[board] = max(moves, default=(0, None))
    return known[board]


print(best("X   O   X", "O"), best("XO       ", "X"))
