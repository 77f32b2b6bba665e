def solve(grid):
    for y, row in enumerate(grid):
        if 0 in row:
            x = row.index(0)
            box = {grid[y // 2 * 2 + j][x // 2 * 2 + i] for i in (0, 1) for j in (0, 1)}
            for row[x] in {1, 2, 3, 4} - {*row} - {other[x] for other in grid} - box:
                if solve(grid):
                    return True
            row[x] = 0
            return False
    return True


grid = [[0, 0, 0, 3], [0, 4, 0, 0], [0, 0, 3, 2], [0, 0, 0, 0]]
print(solve(grid), grid)
