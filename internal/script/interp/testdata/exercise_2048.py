def slide(row):
    tiles = [tile for tile in row if tile]
    for i in range(len(tiles) - 1):
        if tiles[i : i + 1] == tiles[i + 1 : i + 2] != []:
            tiles[i : i + 2] = [tiles[i] * 2]
    return tiles + [0] * (len(row) - len(tiles))


board = [[2, 2, 4, 0], [0, 4, 4, 4], [2, 0, 0, 2], [8, 8, 8, 8]]
for _ in range(4):
    board = [slide(list(row)) for row in zip(*board[::-1])]
    print(board)
